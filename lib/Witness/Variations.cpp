#include "Witness/Variations.h"
#include "IR/Arithmetic.h"
#include "Witness/Candidates.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

Scenario with(Scenario Choices, Key Name, int64_t Number) {
  Choices.Chosen[Name] = Number;
  return Choices;
}

llvm::SmallVector<Input> members(const Outcome &Ran, InputSet Set) {
  llvm::SmallVector<Input> Found;
  for (auto [Position, Each] : llvm::enumerate(Ran.Inputs))
    if (Set >> Position % 64 & 1)
      Found.push_back(Each);
  return Found;
}

bool isFreeSize(const Input &Each) {
  return Each.Kind == InputKind::Free && isInteger(Each.Ty) &&
         sizeOf(Each.Ty) > 1;
}

Scenario withSizes(const Attempt &From, int64_t Size, InputSet Only) {
  InputSet OfShape = 0;
  for (const Decision &Made : From.Ran.Decisions)
    if (Made.IsShape && Only == ~InputSet(0))
      OfShape |= Made.Inputs;
  Scenario Choices = From.Choices;
  for (const Input &Each : members(From.Ran, Only & ~OfShape))
    if (isFreeSize(Each) || (Each.Kind == InputKind::Opaque &&
                             isInteger(Each.Ty) && sizeOf(Each.Ty) > 1))
      Choices.Chosen[Each.Name] = Size;
  return Choices;
}

void queueNeighbours(const Attempt &From, unsigned MaxThreads,
                     ScenarioQueue &Queue) {
  InputSet Deciding = 0;
  for (const Decision &Made : From.Ran.Decisions)
    Deciding |= Made.Inputs;
  Scenario AllRagged = From.Choices;
  // The kernel's inputs were read last, and matter most.
  for (size_t Position = From.Ran.Inputs.size(); Position-- > 0;) {
    const Input &Each = From.Ran.Inputs[Position];
    InputSet Bit = InputSet(1) << Position % 64;
    if (!(Deciding & Bit))
      continue;
    llvm::SmallVector<Decision> Decided;
    for (const Decision &Made : llvm::reverse(From.Ran.Decisions))
      if (Made.Inputs & Bit)
        Decided.push_back(Made);
    for (auto [Rank, Number] :
         llvm::enumerate(valuesThatExplore(Each, Decided, MaxThreads)))
      Queue.emplace(Rank, with(From.Choices, Each.Name, Number));
    if (isFreeSize(Each))
      AllRagged.Chosen[Each.Name] = WarpSize + 1;
  }
  Queue.emplace(1, AllRagged);
  for (int64_t Sought : From.Ran.DataConstants) {
    Scenario Other = From.Choices;
    Other.Data = DataPattern::SomeZeros;
    Other.OddElement = Sought;
    Queue.emplace(1, std::move(Other));
  }
  for (unsigned Data = 0; From.Ran.DataMattered && Data < NumDataPatterns;
       ++Data) {
    Scenario Other = From.Choices;
    Other.Data = DataPattern(Data);
    Queue.emplace(Data / 4, std::move(Other));
  }
}

} // namespace warplint
