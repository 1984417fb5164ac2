// Tells the standard library's containers and iterators, real or stand-in.

#ifndef WARPLINT_FRONTEND_LIBRARYTYPES_H
#define WARPLINT_FRONTEND_LIBRARYTYPES_H

#include "Frontend/Types.h"
#include "clang/AST/Expr.h"

namespace warplint {

inline constexpr int64_t PointerBytes = 8;
/// A longer braced list is not worth an instruction for each item.
inline constexpr size_t MaxListedItems = 64;

/// Null unless the type is a library's class.
const clang::CXXRecordDecl *libraryClassOf(clang::QualType Ty);

/// Before any conversion to a base class.
clang::QualType objectTypeOf(const clang::Expr *Object);

bool isIterator(clang::QualType Ty, const Types &Layout);

/// Null unless the type is a `std::unique_ptr` or a `std::shared_ptr`. Whatever
/// its real layout, each starts with the address of its object.
clang::QualType smartPointeeOf(clang::QualType Ty);

/// The braced list from which a container or an array is made, or null.
const clang::InitListExpr *listIn(const clang::Expr *E);

} // namespace warplint

#endif
