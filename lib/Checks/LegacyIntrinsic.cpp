// cuda-legacy-intrinsic: shuffles and votes need a mask from sm_70 on.

#include "Checks/Check.h"

namespace warplint {
using namespace ir;

namespace {

constexpr unsigned Volta = 700;

class LegacyIntrinsic final : public Check {
public:
  using Check::Check;

  void inspect(std::vector<Draft> &Found) const override {
    if (Facts.M.Architecture >= Volta)
      forEachCollective([&](ValueId Call, SiteKind) {
        if (Facts.siteOf(Call).Row->From == Family::Legacy)
          Found.push_back(describe(Call));
      });
  }

private:
  Draft describe(ValueId Call) const {
    const ir::Site &Called = Facts.siteOf(Call);
    Draft Warning = Explainer.start(
        Id, Call,
        Explainer.siteName(Call) +
            " takes no mask, and does not compile for sm_70 or later");
    // With lanes gone, the new shuffle would only be reported in its turn.
    bool WholeWarpCalls =
        Facts.Root.IsKernel && Facts.Flow.IsStructured &&
        Facts.controlOf(Call) <= Scope::Warp &&
        (!isShuffle(Called.Kind) || Facts.Uniform.OfExits <= Scope::Warp);
    if (WholeWarpCalls)
      Warning.Text.Fix = Explainer.fix(Called.Fix);
    Explainer.note(
        Warning, Call,
        "call '" + Called.Name +
            "_sync' with a mask of the lanes that make the call: "
            "0xffffffff for the whole warp, or else a '__ballot_sync' "
            "taken before they part");
    return Warning;
  }
};

} // namespace

std::unique_ptr<Check> createLegacyIntrinsic(const CheckContext &Context) {
  return std::make_unique<LegacyIntrinsic>(Context);
}

} // namespace warplint
