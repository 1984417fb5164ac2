// cuda-activemask: __activemask() must not be taken for the set of lanes that
// took a branch.
//
// The check follows each mask forwards. What is computed from it is right for
// any grouping of the lanes only while the mask itself says which lanes lead,
// and which are read.

#include "Analysis/FixedPoint.h"
#include "Checks/Check.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

namespace {

enum Taint : uint8_t {
  /// A set of lanes: the mask, a ballot or a match within it, or a part of one.
  LaneBits = 1,
  /// Covers only the lanes that happened to be together: a count, a vote.
  Tally = 2,
  /// Computed from the mask in any way.
  Derived = 4,
};

class MaskUses {
public:
  MaskUses(const FunctionFacts &Facts, ValueId Source)
      : Facts(Facts), F(Facts.F), Source(Source), Taints(F.Values.size()) {
    Taints[Source] = LaneBits | Derived;
    solveOverInstrs(F, [&](ValueId Id, const Instr &I, BlockId) {
      uint8_t After = Taints[Id] | transfer(Id, I);
      return std::exchange(Taints[Id], After) != After;
    });
  }

  /// The first instruction that relies on the grouping, and how it does.
  std::pair<ValueId, const char *> findMisuse() const {
    std::pair<ValueId, const char *> Found(None, nullptr);
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
      if (const char *How = Found.second ? nullptr : misuse(Id, I, Where);
          How && !followsTestForFullWarp(Where))
        Found = {Id, How};
    });
    return Found;
  }

private:
  uint8_t transfer(ValueId Id, const Instr &I) {
    uint8_t Given = 0;
    for (ValueId Operand : I.Operands)
      Given |= Taints[Operand];
    switch (I.Code) {
    case Op::Phi:
    case Op::Convert:
    case Op::And:
    case Op::Xor:
    case Op::Shr:
      return Given;
    case Op::Math:
      if (MathFunction(I.Imm) == MathFunction::PopCount && (Given & LaneBits))
        return Tally | Derived;
      return Given & ~LaneBits;
    case Op::Collective: {
      SiteKind Kind = Facts.siteOf(Id).Kind;
      if (isShuffle(Kind) || !(Taints[I.Operands[MaskOperand]] & LaneBits))
        return Given & Derived;
      return Derived |
             (Kind == SiteKind::Ballot || Kind == SiteKind::MatchAny ? LaneBits
                                                                     : Tally);
    }
    case Op::Store:
      if ((Taints[I.Operands[1]] & Tally) &&
          Facts.accessed(Id).isOnly(Origin::Local))
        HoldTallies.insert(Facts.accessed(Id));
      return (Taints[I.Operands[1]] & Derived);
    case Op::Load:
      return HoldTallies.mayAlias(Facts.accessed(Id)) ? Tally | Derived
                                                      : Given & Derived;
    default:
      return I.isArithmetic() ? Given & ~LaneBits : Given & Derived;
    }
  }

  /// Whether the value is computed from constants, arguments and thread indices
  /// alone. Sets ByThread if the last take part.
  bool isFixed(ValueId Value, bool *ByThread = nullptr) const {
    llvm::SmallSetVector<ValueId, 8> Parts;
    Parts.insert(Value);
    for (size_t At = 0; At < Parts.size(); ++At) {
      const Instr &I = F[Parts[At]];
      if (Taints[Parts[At]] ||
          !(I.isFloating() || I.isArithmetic() || I.Code == Op::Phi))
        return false;
      // A helper's caller may have derived its arguments from a mask.
      if (I.Code == Op::Param && !Facts.Root.IsKernel)
        return false;
      if (ByThread && I.Code == Op::Special &&
          Facts.Uniform.OfValue[Parts[At]] == Scope::Lane)
        *ByThread = true;
      Parts.insert(I.Operands.begin(), I.Operands.end());
    }
    return true;
  }

  bool isOne(ValueId Value) const { return F.constant(Value) == 1u; }

  /// `mask >> lane & 1` or `mask & 1 << lane`, for a lane that is fixed.
  bool testsFixedBit(const Instr &And) const {
    for (unsigned Side : {0, 1}) {
      const Instr &Shift = F[F.stripConversions(And.Operands[Side])];
      ValueId Other = And.Operands[!Side];
      if (Shift.Code == Op::Shr && (Taints[Shift.Operands[0]] & LaneBits) &&
          isOne(Other))
        return isFixed(Shift.Operands[1]);
      if (Shift.Code == Op::Shl && isOne(Shift.Operands[0]) &&
          (Taints[Other] & LaneBits))
        return isFixed(Shift.Operands[1]);
    }
    return false;
  }

  bool isForOneFixedLane(BlockId Where) const {
    return llvm::any_of(Facts.Flow.Branches, [&](BlockId Branch) {
      const Region &Controlled = Facts.Flow.Regions[Branch];
      if (Branch < Facts.Flow.BlockOf[Source] || Branch >= Where ||
          !(Controlled.contains(Where) || Controlled.HasExit))
        return false;
      // Only the side on which the lane equals the number counts.
      ValueId Condition = F.terminator(Branch).Operands[0];
      Op Test = F[Condition].Code;
      const auto &Succs = F.Blocks[Branch].Succs;
      bool InFirstArm =
          Succs[0] < Succs[1] ? Where < Succs[1] : Where >= Succs[0];
      bool ByThread = false;
      return (Test == Op::Eq
                  ? InFirstArm
                  : (Test == Op::Ne || Test == Op::Convert) && !InFirstArm) &&
             isFixed(Condition, &ByThread) && ByThread;
    });
  }

  /// Whether the code has first asked if the mask is the whole warp.
  bool followsTestForFullWarp(BlockId Where) const {
    return llvm::any_of(Facts.Flow.Branches, [&](BlockId Branch) {
      const Region &Controlled = Facts.Flow.Regions[Branch];
      const Instr &Test = F[F.terminator(Branch).Operands[0]];
      return Branch < Where &&
             (Controlled.contains(Where) || Controlled.HasExit) &&
             (Test.Code == Op::Eq || Test.Code == Op::Ne) &&
             llvm::any_of(
                 Test.Operands, [&](ValueId Id) { return Taints[Id]; }) &&
             llvm::any_of(
                 Test.Operands,
                 [&](ValueId Id) {
                   uint32_t Bits = F.constant(Id).value_or(0);
                   return LaneMask(Bits).isAll() || Bits == WarpSize;
                 });
    });
  }

  const char *misuse(ValueId Id, const Instr &I, BlockId Where) const {
    if (I.Code == Op::Collective && isShuffle(Facts.siteOf(Id).Kind) &&
        (Taints[I.Operands[MaskOperand]] & LaneBits) &&
        isFixed(I.Operands[LaneOperand]))
      return "this shuffle reads a fixed lane or offset, which need not be in "
             "the mask";
    if (I.Code == Op::And && testsFixedBit(I))
      return "its bits decide here which lanes count";
    if ((I.Code != Op::Store && I.Code != Op::Atomic) ||
        !Facts.accessed(Id).isOnly(Origin::Global | Origin::Shared))
      return nullptr;
    uint8_t Stored = Taints[I.Operands[1]];
    if (I.Code == Op::Store && (Stored & LaneBits))
      return "it, or a ballot within it, is stored here";
    if ((Stored & (Tally | LaneBits)) && isForOneFixedLane(Where))
      return "one fixed lane keeps a result here that covers only the lanes "
             "which ran with it";
    return nullptr;
  }

  const FunctionFacts &Facts;
  const Function &F;
  ValueId Source;
  std::vector<uint8_t> Taints;
  OriginSet HoldTallies;
};

class ActiveMask final : public Check {
public:
  using Check::Check;

  void inspect(std::vector<Draft> &Found) const override {
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      // A coalesced group is meant to be whoever runs together.
      if (Kind != SiteKind::ActiveMask ||
          Facts.siteOf(Call).Row->From == Family::Group)
        return;
      if (auto [Use, How] = MaskUses(Facts, Call).findMisuse(); How)
        Found.push_back(describe(Call, Use, How));
    });
  }

  // No execution is needed, and a finding overrides this verdict.
  void suspect(SiteSurvey &Survey) override {
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      if (Kind == SiteKind::ActiveMask)
        Survey.Cleared.push_back({Call, Id});
    });
  }

private:
  Draft describe(ValueId Call, ValueId Use, const char *How) const {
    Draft Warning = Explainer.start(
        Id, Call,
        "the active mask holds the lanes that happen to run together, "
        "which may be fewer than those that come this way");
    Explainer.note(Warning, Use, How);
    Explainer.note(
        Warning, Call,
        "take the mask from a '__ballot_sync' of the condition before the "
        "lanes part, or use 0xffffffff if they never do");
    return Warning;
  }
};

} // namespace

std::unique_ptr<Check> createActiveMask(const CheckContext &Context) {
  return std::make_unique<ActiveMask>(Context);
}

} // namespace warplint
