#include "Checks/OtherData.h"
#include "Monitors/RacePair.h"

namespace warplint {

Scope scopeOfBoth(const Fault &Race) {
  return Race.Pair->spansBlocks() ? Scope::Grid : Scope::Block;
}

bool fillsArrays(const Attempt &Run) {
  return llvm::any_of(Run.Ran.Inputs, [&](const Input &Each) {
    return Run.Choices.fills(Each);
  });
}

Scenario withOtherData(const FunctionFacts &Facts, const Fault &Race,
                       const Attempt &From, DataPattern Data) {
  const Scenario &Old = From.Choices;
  Scenario New = Old.withData(Data);
  if (!fillsArrays(From))
    return New;
  InputSet Tested = From.Ran.testedInputs();
  for (const Input &Each : From.Ran.Inputs) {
    if (Each.Kind != InputKind::Array)
      continue;
    if ((Each.Bit & Race.Inputs) ||
        Facts.Uniform.OfValue[Facts.F[Each.Reader].sourceAddress()] >
            scopeOfBoth(Race))
      New.Chosen.erase(Each.Name);
    else if ((Each.Bit & Tested) && Old.Data == DataPattern::Ones &&
             !Old.DataNumber)
      New.Chosen[Each.Name] = Each.Number;
  }
  return New;
}

} // namespace warplint
