// C++ types in the IR's terms. In a template with no instantiation, a type that
// is not known stands for a 32-bit integer.

#ifndef WARPLINT_FRONTEND_TYPES_H
#define WARPLINT_FRONTEND_TYPES_H

#include "IR/IR.h"
#include "clang/AST/Type.h"

namespace clang {
class APValue;
class CXXBaseSpecifier;
class FieldDecl;
} // namespace clang

namespace warplint {

class Types {
public:
  explicit Types(const clang::ASTContext &Context) : Context(Context) {}

  /// Void for void and for what lives only in memory: classes and arrays.
  ir::Type scalarOf(clang::QualType Ty) const;
  bool isAggregate(clang::QualType Ty) const;
  /// A scalar whose arithmetic the IR lacks: _Float16, __int128.
  bool isExotic(clang::QualType Ty) const;
  /// 0 if unknown.
  uint64_t sizeOf(clang::QualType Ty) const;
  uint64_t offsetOf(const clang::FieldDecl *Field) const;
  uint64_t offsetOf(const clang::CXXRecordDecl *Derived,
                    const clang::CXXBaseSpecifier &Base) const;

  struct Leaf {
    uint64_t Offset;
    ir::Type Ty;
  };
  using Leaves = llvm::SmallVector<Leaf, 8>;
  /// The scalars that make up a type; nothing if they are many, or overlap.
  std::optional<Leaves> leavesOf(clang::QualType Ty) const;

  /// Appends the scalars of a constant. Returns false if it cannot.
  bool flatten(const clang::APValue &Value, clang::QualType Ty, uint64_t Offset,
               std::vector<ir::Global::Datum> &Data) const;

private:
  bool hasLayout(const clang::RecordDecl *Record) const;
  bool addLeaves(clang::QualType Ty, uint64_t Offset, Leaves &Found) const;

  const clang::ASTContext &Context;
};

} // namespace warplint

#endif
