// Marks, in the AST, the instantiations whose arguments were guessed.

#ifndef WARPLINT_FRONTEND_GUESSES_H
#define WARPLINT_FRONTEND_GUESSES_H

#include "IR/IR.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace warplint {

void addGuess(clang::FunctionDecl &Instance, unsigned Number);
ir::GuessSet guessesOf(const clang::FunctionDecl *Function);

/// Marks an instantiation that a quick run leaves without a body.
void markPassedOver(clang::FunctionDecl &Instance);
bool isPassedOver(const clang::FunctionDecl *Function);

} // namespace warplint

#endif
