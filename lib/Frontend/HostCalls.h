// The library calls of host code whose meaning is known: the CUDA runtime,
// input, containers, and checks whose header is missing.
//
// They are known by name, so the real headers and the stand-ins agree.

#ifndef WARPLINT_FRONTEND_HOSTCALLS_H
#define WARPLINT_FRONTEND_HOSTCALLS_H

#include "Frontend/Lowering.h"

namespace warplint {

class Lowering::HostCalls {
public:
  HostCalls(Lowering &Outer, const CallSite &Call)
      : Outer(Outer), B(Outer.B), Layout(Outer.Layout), Call(Call),
        Given(Call.Arguments) {}

  MaybeLowered lower();

private:
  // LowerHostCalls.cpp
  void runCallbacks();
  MaybeLowered wrapFunction();
  MaybeLowered callWrappedFunction();
  MaybeLowered allocation();
  MaybeLowered unknownCheck();
  void require(ValueId Condition);
  /// A new unknown each time that the source asks for one.
  ValueId unknown(ir::Type Ty, llvm::ArrayRef<ValueId> Inputs = {});

  // LowerRuntimeCalls.cpp
  MaybeLowered runtimeCall();
  bool query();
  bool describeDevice();
  bool addKernelNode();
  void fillDeviceProperties(ValueId Place, const clang::RecordDecl *Class);
  void setField(ValueId Place, const clang::RecordDecl *Class,
                llvm::StringRef Name, llvm::ArrayRef<int64_t> Numbers);

  // LowerInput.cpp
  MaybeLowered input();
  MaybeLowered measurement();
  bool copyFromDevice();
  bool readInto(const Expr *Pointer);

  // LowerContainers.cpp
  MaybeLowered container();
  MaybeLowered constructVector(QualType Element);
  MaybeLowered vectorMethod(QualType Element);
  MaybeLowered resizeVector(QualType Element);
  bool assignVector(const Expr *Source, QualType Element,
                    llvm::function_ref<ValueId()> Target);
  void setVector(ValueId Vector, ValueId Items, ValueId Size);
  ValueId itemsOf(ValueId Vector);
  ValueId sizeOf(ValueId Vector, QualType Element = {});
  ValueId elementAt(ValueId Items, ValueId Index, QualType Element);
  MaybeLowered handleMethod();
  MaybeLowered iteratorOperator();
  MaybeLowered distance(const Expr *From, const Expr *To);
  void markAsOnlyRead(const Expr *Iterator);
  ValueId position(const Expr *Iterator);
  ValueId givePosition(ValueId Pointer);
  MaybeLowered fillFromElsewhere();
  void makeFree(ValueId Vector, QualType Element);

  // LowerLookUps.cpp
  MaybeLowered lookUp();
  MaybeLowered searchRange();
  const clang::InitListExpr *fixedListOf(const Expr *Container);
  ValueId isAmong(ValueId Key, const Expr *Container);
  ValueId mappedValue(ValueId Key, QualType Mapped);
  ValueId select(ValueId Condition, ValueId IfTrue, ValueId IfFalse);

  Lowering &Outer;
  ir::Builder &B;
  const Types &Layout;
  const CallSite &Call;
  llvm::ArrayRef<const Expr *> Given;
};

} // namespace warplint

#endif
