// Plausible arguments for a template that nothing instantiates.

#ifndef WARPLINT_PARSE_GUESSEDARGUMENTS_H
#define WARPLINT_PARSE_GUESSEDARGUMENTS_H

#include "clang/AST/TemplateBase.h"
#include <vector>

namespace clang {
class FunctionTemplateDecl;
class Sema;
} // namespace clang

namespace warplint {

/// The first lists of a guess differ in their types, the rest in their values.
constexpr size_t ListsOfTypes = 3;

/// The guesses differ in every value, so that a fault which they share is
/// unlikely to come from the guessing.
constexpr unsigned GuessCount = 2;

using ArgumentList = llvm::SmallVector<clang::TemplateArgumentLoc, 4>;

/// Lists for one guess, the likeliest first. Each keeps those of Spelt that are
/// not dependent, and ends where the defaults begin. Empty if some parameter is
/// of a kind that cannot be guessed.
std::vector<ArgumentList> guessArguments(
    clang::Sema &Actions, const clang::FunctionTemplateDecl &Template,
    llvm::ArrayRef<clang::TemplateArgumentLoc> Spelt, unsigned Guess);

/// Whether Spelt and the defaults leave only types to be guessed.
bool spellsAllValues(const clang::FunctionTemplateDecl &Template,
                     llvm::ArrayRef<clang::TemplateArgumentLoc> Spelt);

} // namespace warplint

#endif
