#include "Model/Doubt.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>

namespace warplint {

/// The detail follows these words. Stored reports hold them, so a wording that
/// is replaced must stay here, below the new one. The first match counts.
constexpr std::pair<Doubt, llvm::StringLiteral> Wordings[] = {
    {Doubt::NotReached, "never reached by the executions tried"},
    {Doubt::NotReachedFromCaller, "never reached from a real launch or caller"},
    {Doubt::HiddenByMacro, "never reached: hidden by a test of "},
    {Doubt::OutOfWork, "the search came to its work limit first"},
    {Doubt::OpaqueOperand,
     "its mask, lane or address depends on an opaque value"},
    {Doubt::OpaqueBranch, "which threads come here depends on an opaque value"},
    {Doubt::GuessedPath, "it was reached only on a guessed path"},
    {Doubt::LaunchNotFollowed, "a launch of its kernel was not followed"},
    {Doubt::CallNotFollowed, "a call of its function was not followed"},
    {Doubt::LoopCutShort,
     "a loop around it came to the work limit in its first round"},
    {Doubt::AfterShortenedLoop,
     "it depends on a loop that came to the work limit"},
    {Doubt::UnknownOrdering,
     "only an instruction that is not understood may order it"},
    {Doubt::UnknownPartner,
     "its barrier may be used by code that was not followed"},
    {Doubt::AfterImpasse, "the block hangs, as a warning of its kernel says"},
    {Doubt::UnseenReader,
     "a matrix instruction may read it through a descriptor"},
    {Doubt::TangledLoops, "'goto' makes loops that do not nest"},
    {Doubt::ParseError, "the code around it has an error: "},
    {Doubt::OtherUnreached, "never reached"},
};

std::string Reason::text() const {
  const auto *Row = llvm::find_if(
      Wordings, [&](const auto &Each) { return Each.first == Kind; });
  if (Row != std::end(Wordings))
    return Row->second.str() + Detail;
  assert((Kind == Doubt::None || Kind == Doubt::Other) &&
         "doubt has no wording");
  return Detail;
}

Reason Reason::fromText(llvm::StringRef Text) {
  for (auto [Kind, Wording] : Wordings)
    if (Text.consume_front(Wording))
      return {Kind, Text.str()};
  return {Text.empty() ? Doubt::None : Doubt::Other, Text.str()};
}

} // namespace warplint
