// cuda-mixed-pointer-select: a pointer that is chosen at run time between a
// local and global memory should not be dereferenced.

#include "Analysis/FixedPoint.h"
#include "Checks/Check.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

namespace {

class MixedPointerSelect final : public Check {
public:
  using Check::Check;

  void inspect(std::vector<Draft> &Found) const override {
    F.forEachInstr([&](ValueId Phi, const Instr &I, BlockId Where) {
      if (I.Code != Op::Phi || F.Slots[I.Imm].Use == Slot::Plain ||
          !mixesSpaces(I))
        return;
      ValueId Branch = findChoosingBranch(Where);
      if (ValueId Access = Branch == None ? None : findDereference(Phi);
          Access != None)
        Found.push_back(describe(Phi, Branch, Access));
    });
  }

private:
  /// Whether one operand is a local's address and another a global pointer.
  bool mixesSpaces(const Instr &Phi) const {
    auto Has = [&](unsigned Space, unsigned Without) {
      return llvm::any_of(Phi.Operands, [&](ValueId Operand) {
        return Facts.Origins[Operand].mayBe(Space) &&
               !Facts.Origins[Operand].mayBe(Without);
      });
    };
    return Has(Origin::Local, Origin::Global) &&
           Has(Origin::Global, Origin::Local);
  }

  /// A branch that is decided at run time and whose arms end at Join, or None.
  ValueId findChoosingBranch(BlockId Join) const {
    for (BlockId Each : Facts.Flow.Branches) {
      const Region &Controlled = Facts.Flow.Regions[Each];
      if (Controlled.Join == Join && Controlled.Begin > Each &&
          isKnownAtRunTime(F.terminator(Each).Operands[0]))
        return F.Blocks[Each].Body.back();
    }
    return None;
  }

  /// False for what an instantiation of the template would settle.
  bool isKnownAtRunTime(ValueId Condition) const {
    llvm::SmallSetVector<ValueId, 8> Parts;
    Parts.insert(Condition);
    for (size_t At = 0; At < Parts.size(); ++At) {
      const Instr &I = F[Parts[At]];
      if (I.isArithmetic() || I.Code == Op::Opaque)
        Parts.insert(I.Operands.begin(), I.Operands.end());
      else if (I.Code != Op::Const &&
               (I.Code != Op::Param ||
                !Facts.Root.Parameters[I.Imm].FromTemplate))
        return true;
    }
    return false;
  }

  /// A load or a write through the pointer, or None.
  ValueId findDereference(ValueId Pointer) const {
    std::vector<bool> Derived(F.Values.size());
    auto IsDerived = [&](ValueId Each) -> bool { return Derived[Each]; };
    Derived[Pointer] = true;
    ValueId Access = None;
    solveOverInstrs(F, [&](ValueId Each, const Instr &I, BlockId) {
      if (Access != None || IsDerived(Each) ||
          llvm::none_of(I.Operands, IsDerived))
        return false;
      if (I.Code == Op::Load || I.Code == Op::Copy ||
          (I.writesMemory() && IsDerived(I.Operands[0])))
        Access = Each;
      Derived[Each] = I.Code == Op::Offset || I.Code == Op::Phi;
      return IsDerived(Each);
    });
    return Access;
  }

  Draft describe(ValueId Phi, ValueId Branch, ValueId Access) const {
    const Slot &Choice = F.Slots[F[Phi].Imm];
    ValueId Select = Choice.Use == Slot::PointerSelect ? Phi : Branch;
    Draft Warning = Explainer.start(
        Id, Select,
        "pointer is chosen at run time between a local and global memory; this "
        "is legal, "
        "but nvcc before 13.1 miscompiles some forms (NVBUG 5515847), and the "
        "others move the local out of registers");
    Warning.SiteNoun = "pointer select";
    Explainer.note(Warning, Access, "it is dereferenced here");
    Explainer.note(
        Warning, Select,
        "select the value instead of the pointer, or branch around the access");
    Warning.Text.Fix = Explainer.fix(Choice.Fix);
    return Warning;
  }
};

} // namespace

std::unique_ptr<Check> createMixedPointerSelect(const CheckContext &Context) {
  return std::make_unique<MixedPointerSelect>(Context);
}

} // namespace warplint
