// cuda-shuffle-width: a shuffle's width must divide the warp.

#include "Checks/Check.h"

namespace warplint {
using namespace ir;

namespace {

constexpr Rule WideOffset{CheckId::ShuffleWidth, "wide-offset"};
constexpr Rule BadWidth{CheckId::ShuffleWidth, "bad-width"};

class ShuffleWidth final : public Check {
public:
  using Check::Check;

  void inspect(std::vector<Draft> &Found) const override {
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      uint64_t Width =
          F.constant(F[Call].Operands[WidthOperand]).value_or(WarpSize);
      if (isWarpSite(Kind) && !dividesWarp(Width))
        Found.push_back(describe(Call, Width));
    });
  }

  void suspect(SiteSurvey &Survey) override {
    forEachCollective([&](ValueId Call, SiteKind Kind) {
      if (Kind == SiteKind::ShuffleXor && startsPastWarp(Call))
        Survey.Suspected.push_back({Call});
      else if (isShuffle(Kind))
        surveyCollective(Survey, {Call});
    });
  }

  // A width that comes from an input or from memory is the search's own choice.
  void onInvalidOperand(const LaneSnapshot &Lanes, CollectiveOperand Role,
                        Cell Width) override {
    if ((Role == LaneOperand && !startsPastWarp(Lanes.Site)) || Width.Inputs ||
        (Width.Marks & mark::Loaded))
      return;
    Fault Found = Fault::at(Lanes, Role == LaneOperand ? WideOffset : BadWidth);
    Found.Operand = Width.Bits;
    Faults.add(std::move(Found));
  }

  std::optional<Draft> explain(const Witness &Run) const override {
    Draft Warning = Run.What.Broken == &WideOffset
                        ? describeOffset(Run.What.Site, Run.What.Operand)
                        : describe(Run.What.Site, Run.What.Operand);
    Explainer.noteExample(Warning, Run, "");
    return Warning;
  }

private:
  /// Whether the offset is the constant 32, or a loop starts with that.
  bool startsPastWarp(ValueId Shuffle) const {
    ValueId Offset = F.stripConversions(F[Shuffle].Operands[LaneOperand]);
    auto IsWide = [&](ValueId Each) {
      return F.constant(Each).value_or(0) == WarpSize;
    };
    return IsWide(Offset) || (F[Offset].Code == Op::Phi &&
                              llvm::any_of(F[Offset].Operands, IsWide));
  }

  Draft describeOffset(ValueId Shuffle, int Offset) const {
    Draft Warning = Explainer.start(
        Id, Shuffle,
        "shuffle offset " + llvm::Twine(Offset) +
            " is meant for 64 lanes: each lane of a warp of 32 reads itself");
    Explainer.noteCalls(Warning);
    Explainer.note(Warning, Shuffle,
                   "start from 'warpSize / 2', and combine two warps through "
                   "shared memory");
    return Warning;
  }

  Draft describe(ValueId Shuffle, int Width) const {
    Draft Warning = Explainer.start(
        Id, Shuffle,
        "shuffle width " + llvm::Twine(Width) +
            " is not 1, 2, 4, 8, 16 or 32, so the result is undefined");
    Warning.Cause = {Explainer.functionOf(Shuffle), Width};
    Explainer.noteCalls(Warning);
    Explainer.note(Warning, Shuffle,
                   Width > int(WarpSize)
                       ? "a shuffle cannot reach past its warp: combine the "
                         "warps through shared memory"
                       : "use the next power of two, and give the spare lanes "
                         "the operation's identity");
    return Warning;
  }
};

} // namespace

std::unique_ptr<Check> createShuffleWidth(const CheckContext &Context) {
  return std::make_unique<ShuffleWidth>(Context);
}

} // namespace warplint
