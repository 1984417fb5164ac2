// Plausible arguments for a template that nothing instantiates.

#ifndef WARPLINT_PARSE_GUESSEDARGUMENTS_H
#define WARPLINT_PARSE_GUESSEDARGUMENTS_H

#include "clang/AST/TemplateBase.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace clang {
class CXXRecordDecl;
class Sema;
class TemplateParameterList;
} // namespace clang

namespace warplint {

/// The guesses differ in every value, so that a fault which they share is
/// unlikely to come from the guessing.
constexpr unsigned GuessCount = 2;

using ArgumentList = llvm::SmallVector<clang::TemplateArgumentLoc, 4>;

/// By type parameter: the class, or the text of the class template, to give it.
using ClassChoices =
    llvm::SmallDenseMap<const clang::NamedDecl *, clang::CXXRecordDecl *>;

/// Lists for one guess that differ in their types, the likeliest first. Each
/// keeps those of Spelt that are not dependent, and ends where the defaults
/// begin. Empty if some parameter is of a kind that cannot be guessed.
std::vector<ArgumentList>
guessArguments(clang::Sema &Actions, const clang::TemplateParameterList &Params,
               llvm::ArrayRef<clang::TemplateArgumentLoc> Spelt, unsigned Guess,
               const ClassChoices &Classes);

/// One of those lists with one value after another changed, for a
/// `static_assert` that rejects it.
std::vector<ArgumentList>
varyValues(clang::Sema &Actions, const clang::TemplateParameterList &Params,
           llvm::ArrayRef<clang::TemplateArgumentLoc> Spelt,
           const ArgumentList &From);

/// Whether Spelt and the defaults leave only types to be guessed.
bool spellsAllValues(const clang::TemplateParameterList &Params,
                     llvm::ArrayRef<clang::TemplateArgumentLoc> Spelt);

} // namespace warplint

#endif
