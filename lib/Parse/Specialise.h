// Treats alike the two sorts of function that one list of template arguments
// instantiates: a function template, and a method of a class template. Each is
// named by its pattern, the text from which it is instantiated.

#ifndef WARPLINT_PARSE_SPECIALISE_H
#define WARPLINT_PARSE_SPECIALISE_H

#include "clang/AST/TemplateBase.h"
#include "llvm/ADT/SmallVector.h"

namespace clang {
class ClassTemplateDecl;
class FunctionDecl;
class Sema;
class TemplateParameterList;
} // namespace clang

namespace warplint {

/// Null if the function is of neither sort.
const clang::TemplateParameterList *
parametersOf(const clang::FunctionDecl &Pattern);

/// The instantiations that have been declared, with a body or not.
llvm::SmallVector<clang::FunctionDecl *>
instancesOf(const clang::FunctionDecl &Pattern);

/// Declares an instantiation. Null if the arguments do not fit, or select
/// another specialisation.
clang::FunctionDecl *
specialise(clang::Sema &Actions, const clang::FunctionDecl &Pattern,
           llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments);

/// The class that a template gives for the arguments. Null if they do not fit.
clang::QualType classFor(clang::Sema &Actions,
                         clang::ClassTemplateDecl &Template,
                         llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments);

} // namespace warplint

#endif
