// Gives the names that an absent library would declare the least meaning with
// which the code around them parses.
//
// Each hole's tokens are respelt as one short name, and a header declares
// those. What is unknown stays opaque: no function has a body, and no constant
// a value.

#ifndef WARPLINT_PARSE_FILLHOLES_H
#define WARPLINT_PARSE_FILLHOLES_H

#include "Parse/Parse.h"

namespace clang {
class ASTConsumer;
} // namespace clang

namespace warplint {

/// The class template whose instances stand for unknown types.
constexpr llvm::StringLiteral UnknownTypeName = "$Unknown";

/// Adds a hole for what each error of the parse lacks. Gives whether any is
/// new.
bool findHoles(SourceStore &Store, const ParseResult &Parsed, HoleMap &Holes);

/// Respells the holes in Text, which is File's. Its length stays.
void fillHoles(const HoleMap &Holes, const std::string &File,
               std::string &Text);

/// Makes the messages speak of the names that the user wrote.
void nameHolesIn(const HoleMap &Holes, std::vector<ParseError> &Errors);

/// The texts of SourceFileSystem::HoleTypeFile and HoleFile.
llvm::StringRef holeTypes();
std::string holeDeclarations(const HoleMap &Holes);

/// Makes Clang treat each unknown constant as it does a template's parameter,
/// which may size an array or be a template argument without having a value.
std::unique_ptr<clang::ASTConsumer> makeConstantHider();

} // namespace warplint

#endif
