#include "Checks/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

/// Whether one operand is a local's address and another a global pointer.
static bool mixesSpaces(const Facts &Known, const Instr &Phi) {
  auto Has = [&](unsigned Space, unsigned Without) {
    return llvm::any_of(Phi.Operands, [&](ValueId Operand) {
      return Known.Origins[Operand].mayBe(Space) &&
             !Known.Origins[Operand].mayBe(Without);
    });
  };
  return Has(Origin::Local, Origin::Global) &&
         Has(Origin::Global, Origin::Local);
}

/// A load or a write through the pointer, or None.
static ValueId findDereference(const Function &F, ValueId Pointer) {
  std::vector<bool> Derived(F.Values.size());
  auto IsDerived = [&](ValueId Id) -> bool { return Derived[Id]; };
  Derived[Pointer] = true;
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const Block &Each : F.Blocks)
      for (ValueId Id : Each.Body) {
        const Instr &I = F[Id];
        if (IsDerived(Id) || llvm::none_of(I.Operands, IsDerived))
          continue;
        if (I.Code == Op::Offset || I.Code == Op::Phi)
          Derived[Id] = Grew = true;
        else if (I.Code == Op::Load || I.Code == Op::Copy ||
                 (I.writesMemory() && IsDerived(I.Operands[0])))
          return Id;
      }
  return None;
}

/// False for what an instantiation of the template would settle.
static bool isKnownAtRunTime(const Facts &Known, ValueId Condition) {
  llvm::SmallSetVector<ValueId, 8> Parts;
  Parts.insert(Condition);
  for (size_t At = 0; At < Parts.size(); ++At) {
    const Instr &I = Known.F[Parts[At]];
    if (I.isArithmetic() || I.Code == Op::Opaque)
      Parts.insert(I.Operands.begin(), I.Operands.end());
    else if (I.Code != Op::Const &&
             (I.Code != Op::Param ||
              !Known.Root.Parameters[I.Imm].FromTemplate))
      return true;
  }
  return false;
}

void findMixedPointerSelects(const Explainer &Say, std::vector<Draft> &Found) {
  const Facts &Known = Say.Known;
  const Function &F = Known.F;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
    if (I.Code != Op::Phi || F.Slots[I.Imm].Use == Slot::Plain ||
        !mixesSpaces(Known, I))
      return;
    auto Branch = llvm::find_if(Known.Flow.Branches, [&](BlockId Each) {
      const Region &Controlled = Known.Flow.Regions[Each];
      return Controlled.Join == Where && Controlled.Begin > Each &&
             isKnownAtRunTime(Known, F.terminator(Each).Operands[0]);
    });
    ValueId Access =
        Branch == Known.Flow.Branches.end() ? None : findDereference(F, Id);
    if (Access == None)
      return;
    const Slot &Choice = F.Slots[I.Imm];
    ValueId Site =
        Choice.Use == Slot::PointerSelect ? Id : F.Blocks[*Branch].Body.back();
    Draft Made =
        Say.start(CheckId::MixedPointerSelect, Site,
                  "pointer is chosen at run time between a local and global "
                  "memory; this is legal, but nvcc "
                  "before 13.1 miscompiles some forms (NVBUG 5515847), and the "
                  "others move the local out of registers");
    Say.note(Made, Access, "it is dereferenced here");
    Say.note(
        Made, Site,
        "select the value instead of the pointer, or branch around the access");
    Made.Text.Fix = Say.fix(Choice.Fix);
    Found.push_back(std::move(Made));
  });
}

} // namespace warplint
