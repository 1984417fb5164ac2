// Lowers one `asm` statement. Its branches and guards become control flow, and
// its primitives, accesses and integer arithmetic the same instructions as in
// C++. Every other result is an opaque value of the inputs.

#ifndef WARPLINT_FRONTEND_ASSEMBLY_H
#define WARPLINT_FRONTEND_ASSEMBLY_H

#include "Frontend/Lowering.h"
#include "Frontend/PtxText.h"
#include "llvm/ADT/StringMap.h"

namespace warplint {

class Lowering::Assembly {
public:
  Assembly(Lowering &Owner, const clang::GCCAsmStmt *Asm)
      : Owner(Owner), B(Owner.B), Asm(Asm) {}

  void run();

private:
  using StringRef = llvm::StringRef;

  struct Register {
    /// None while it is unknown. If the text branches, this is a slot.
    ValueId Held = ir::None;
    ir::Type Ty = ir::Type::Void;
    /// An input that the text only reads. It needs no slot.
    bool IsFixed = false;
  };

  // LowerAssembly.cpp: registers and control flow.
  bool findLabels(llvm::ArrayRef<PtxStatement> Statements);
  void declare(StringRef Name, ir::Type Ty, ValueId First);
  void declare(const PtxStatement &Directive);
  ValueId unknown();
  ValueId reinterpret(ValueId Given, ir::Type As);
  ValueId read(StringRef Operand);
  ValueId read(StringRef Operand, ir::Type As) {
    return reinterpret(read(Operand), As);
  }
  void write(StringRef Operand, ValueId Result);
  void statement(const PtxStatement &S);
  void instruction(const PtxStatement &S);
  /// Void unless the modifier names a type of up to 64 bits.
  static ir::Type typeNamed(StringRef Modifier);
  static ir::Type typeOf(const PtxStatement &S);

  // LowerPtxArithmetic.cpp
  /// None if the instruction is not one that is computed.
  ValueId compute(const PtxStatement &S);
  ValueId compare(const PtxStatement &S, ir::Type Ty);
  ValueId computeBits(const PtxStatement &S, ir::Type Ty);
  ValueId multiplyWide(const PtxStatement &S, ir::Type Ty);
  ValueId convertAddress(const PtxStatement &S);

  // LowerPtxAccesses.cpp
  /// Takes an operand in brackets.
  ValueId address(StringRef Operand, bool IsShared);
  /// Its base, and the bytes that are added to that or None.
  std::pair<ValueId, ValueId> partsOfAddress(StringRef Operand);
  ValueId toPointer(ValueId Number, bool IsShared);
  void touch(ValueId Place, unsigned Bytes, bool IsWrite, uint8_t Flags = 0);
  void inFirstLanes(unsigned Lanes, llvm::function_ref<void()> Access);
  void forget(StringRef Address);
  void forgetThroughInputs();
  /// Each returns false if the instruction is not of its sort.
  bool access(const PtxStatement &S);
  bool accessMatrix(const PtxStatement &S);
  bool accessTile(const PtxStatement &S);
  bool atomic(const PtxStatement &S);
  void ordered(const PtxStatement &S, llvm::function_ref<void()> Access);
  void unknownEffects(const PtxStatement &S);

  // LowerPtxProducts.cpp
  /// Returns false if the instruction is not of this sort.
  bool accessForProduct(const PtxStatement &S);
  void readUnknownMatrix(const PtxStatement &S);
  void readMatrices(const PtxStatement &S);
  void readThroughDescriptor(ValueId Descriptor, ir::CopyQueue Queue,
                             uint8_t Flags);
  void allocateColumns(const PtxStatement &S);
  ValueId tensorAddress(StringRef Operand);
  ValueId tensorCell(ValueId Address, unsigned Lane);

  // LowerPtxPrimitives.cpp
  void primitive(const ir::Primitive &Row, const PtxStatement &S);
  ir::Site siteFor(const ir::Primitive &Row, const PtxStatement &S) const;
  void warpCall(ir::Site Called, const PtxStatement &S);
  void blockBarrier(ir::Site Called, const PtxStatement &S);
  void clusterBarrier(ir::Site Called, const PtxStatement &S);
  void mbarrier(ir::Site Called, const PtxStatement &S);
  void copyGroup(ir::Site Called, const PtxStatement &S);
  bool startCopy(const PtxStatement &S);
  void notUnderstood(ir::Site Called, const PtxStatement &S);

  Lowering &Owner;
  ir::Builder &B;
  const clang::GCCAsmStmt *Asm;
  /// "%0" and the like, and the registers that the text declares.
  llvm::StringMap<Register> Registers;
  /// For each open brace: the outer registers whose names it has taken.
  llvm::SmallVector<llvm::StringMap<Register>, 2> Shadowed;
  llvm::StringMap<BlockId> Labels;
  llvm::SmallVector<ValueId> Inputs;
  bool HasControlFlow = false;
  /// It has a branch that cannot be followed.
  bool IsTangled = false;
  /// Something other than the inputs may have gone into the outputs.
  bool SawUnknownRegister = false;
};

} // namespace warplint

#endif
