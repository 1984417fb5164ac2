// nvcc lets a `__shared__` object have a constructor, and never runs it. Clang
// rejects the variable, and with it every statement that names it.

#ifndef WARPLINT_PARSE_SHAREDOBJECTS_H
#define WARPLINT_PARSE_SHAREDOBJECTS_H

#include "Parse/Parse.h"

namespace clang {
class CompilerInstance;
class Decl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace warplint {

/// Takes the latest such rejections back. Call it for each token that is lexed,
/// so that this happens before the next statement is parsed.
void admitSharedObjects(clang::CompilerInstance &Compiler,
                        std::vector<ParseError> &Errors);

/// No token is lexed during an instantiation. So the templates in Outer are
/// made to give their `__shared__` variables no initialiser at all.
void leaveSharedObjectsUnbuilt(clang::Decl &Outer);
/// Instantiates the classes of those variables, as their initialisers would.
void completeSharedObjects(clang::Sema &Actions,
                           const clang::FunctionDecl &Instance);

} // namespace warplint

#endif
