// Tells the user's functions, which are lowered, from those of the libraries,
// which are known by name or not at all.

#ifndef WARPLINT_FRONTEND_LIBRARIES_H
#define WARPLINT_FRONTEND_LIBRARIES_H

#include "IR/Primitives.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class CXXRecordDecl;
class Decl;
class Expr;
class FunctionDecl;
class NamedDecl;
class QualType;
} // namespace clang

namespace warplint {

enum class Library {
  /// The global namespace, or any that is not below.
  None,
  Std,
  CooperativeGroups,
  Cub,
  Wmma,
  Thrust,
  /// Its barriers, pipelines and atomics.
  Libcudacxx,
};

/// Whether its functions may act on other threads, so that they are known by
/// name and never entered.
inline bool isParallel(Library From) {
  return From != Library::None && From != Library::Std;
}
/// Whether the table of primitives has rows for it.
inline bool hasPrimitives(Library From) {
  return isParallel(From) && From != Library::Thrust &&
         From != Library::Libcudacxx;
}

Library libraryOf(const clang::Decl *D);
/// Of a function in such a library that is no primitive: false if it is known
/// to work for its caller alone, as functors and sequential algorithms do.
bool mayActOnOtherThreads(const clang::FunctionDecl *Function);
/// Empty for operators and constructors.
llvm::StringRef nameOf(const clang::NamedDecl *D);
/// False for system headers and for what the compiler declares itself.
bool isUsers(const clang::Decl *D);
/// The row of an intrinsic, with a mask or without, or null.
const ir::Primitive *findIntrinsic(llvm::StringRef Name);
/// A class template's integer argument, by its parameter's position.
std::optional<uint64_t> integerArgument(const clang::CXXRecordDecl *Class,
                                        unsigned Position);
/// The same for an instance of a function template.
std::optional<uint64_t> integerArgument(const clang::FunctionDecl *Function,
                                        unsigned Position);
/// A class template's type argument, or a null type.
clang::QualType typeArgument(const clang::CXXRecordDecl *Class,
                             unsigned Position);
/// The class of the object that a method is called on, or null.
const clang::CXXRecordDecl *classOf(const clang::Expr *Object);

bool isKernel(const clang::FunctionDecl *Function);
/// A kernel or a `__device__` function.
bool isDeviceCode(const clang::FunctionDecl *Function);
bool hasAnnotation(const clang::Decl *D, llvm::StringRef Text);
/// The definition to lower in place of a call, or null.
const clang::FunctionDecl *
definitionToEnter(const clang::FunctionDecl *Function);

} // namespace warplint

#endif
