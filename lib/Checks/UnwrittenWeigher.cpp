#include "Checks/UnwrittenWeigher.h"
#include "Checks/PowersOfTwo.h"

namespace warplint {
using namespace ir;

/// The sizes that are changed, one at a time, to weigh a fault.
constexpr size_t MaxSizes = 12;
constexpr int64_t Small = 2, Larger = 1024;
/// Within a tile, within a warp, and past one.
constexpr int64_t ShortTails[] = {8, 24, 56};
/// One element past a small block, and past all blocks.
constexpr int64_t LargeTails[] = {129, 1025};

static bool hasUsualBlock(const Outcome &Ran) {
  return !Ran.shapeInputs() ||
         Ran.Launches.front().Setup.threads() % WarpSize == 0;
}

bool UnwrittenWeigher::avoids(const Scenario &Choices) const {
  Outcome Ran = Follow(Choices);
  return Ran.comesTo(Found.Site) && !Ran.findLike(Found);
}

/// Of an extent that nothing constrains, whose width is at least a warp.
static bool isHeight(const Input &Extent) {
  return Extent.Kind == InputKind::BlockHeight ||
         (Extent.isFreeSize() && Extent.Number < WarpSize);
}

/// A kernel is often written for the one shape that fills its array. A tile
/// with a halo may have any height.
bool UnwrittenWeigher::anotherShapeAvoids() const {
  // A guessed number of warps may have ruled out the very warp that writes.
  if (Facts.Root.Guesses && Facts.Root.MaxThreads == WarpSize)
    return true;
  const Outcome &First = From.Ran;
  int64_t Height = First.Launches.front().Setup.Block[1];
  for (const Input &Extent : First.inputsIn(First.shapeInputs())) {
    for (int64_t Other = WarpSize; Other <= MaxBlockThreads; Other *= 2)
      if (Scenario Wider = From.with(Extent.Name, Other);
          Other != Extent.Number &&
          (avoids(Wider) ||
           // The default height may leave no room for it.
           (Extent.Kind == InputKind::BlockWidth &&
            Other * Height > MaxBlockThreads &&
            avoids(Wider.with(subKey(BlockDimKeys, 1), 1)))))
        return true;
    for (int64_t Other = 2; Other < WarpSize && isHeight(Extent); ++Other)
      if (Scenario Higher = From.with(Extent.Name, Other);
          avoids(Higher) ||
          // Only the default shape reads this width.
          (Extent.Kind == InputKind::BlockHeight &&
           avoids(Higher.with(subKey(BlockDimKeys, 0), WarpSize))))
        return true;
  }
  return false;
}

/// Whether a test of bounds leaves a part of the tile out, in the loop that
/// also reads it. With a large size, that part holds the round before.
static bool fillsTileInLoop(const FunctionFacts &Facts, const Fault &Found) {
  const ControlFlow &Flow = Facts.Flow;
  if (Found.Lanes.Parting == None || Facts.F[Found.Lanes.Parting].has(LoopTest))
    return false;
  uint32_t Around = Flow.LoopOf[Flow.BlockOf[Found.Lanes.Parting]];
  return Around != None &&
         Flow.Loops[Around].contains(Flow.BlockOf[Found.Site]);
}

/// A tail that is not filled shows with any size that ends within a block of
/// whole warps. A fault with round sizes must not depend on them at all.
bool UnwrittenWeigher::restsOnSizes() const {
  // Every number up to 8 divides it, and half a warp does not.
  constexpr int64_t PlainTail = 840;
  if (masksWithUnevenSize(Facts, From.Ran))
    return true;
  // A launcher's table of sizes goes down to one thread.
  if (From.Ran.Launches.front().Setup.threads() < WarpSize &&
      From.Ran.raggedSizes())
    return true;
  InputSet Ragged = From.Ran.raggedSizes() & ~From.Ran.Pinned;
  if (!Ragged) {
    llvm::SmallVector<Input> Sizes = From.Ran.inputsIn(~InputSet(0));
    llvm::erase_if(Sizes, [](const Input &Each) { return !Each.isFreeSize(); });
    return llvm::any_of(llvm::ArrayRef(Sizes).take_back(MaxSizes),
                        [&](const Input &Each) {
                          return avoids(From.with(Each.Name, Small)) ||
                                 avoids(From.with(Each.Name, Larger));
                        });
  }
  if (needsUnrelatedSizes())
    return true;
  Attempt Enlarged{From.withSizes(Larger, ~Ragged), From.Ran};
  bool AnyValid = false;
  for (const Attempt *Base : {&From, &std::as_const(Enlarged)}) {
    Outcome Ran = Follow(Base->withSizes(PlainTail, Ragged));
    if (Ran.findLike(Found) && hasUsualBlock(Ran))
      return false;
    AnyValid |= Ran.IsValid;
  }
  // The launcher may bound the size by another, or tie small ones such as
  // ranks together.
  llvm::SmallVector<Input> Sizes = From.Ran.sizesIn(Ragged);
  return (AnyValid && !fillsTileInLoop(Facts, Found)) ||
         !hasUsualBlock(From.Ran) ||
         llvm::any_of(
             llvm::ArrayRef(Sizes).take_back(MaxSizes),
             [&](const Input &Each) { return tailsAvoid(ShortTails, Each); });
}

/// Whether one size says how much is read and another how much is written.
/// Their caller is likely to derive them from each other. Shrinking the first
/// then helps, and the fault needs no tail of the second.
bool UnwrittenWeigher::needsUnrelatedSizes() const {
  const Outcome &First = From.Ran;
  llvm::SmallVector<Input> Sizes =
      First.sizesIn(First.OfKernel & ~First.opaqueInputs());
  if (Sizes.size() < 2 || Sizes.size() > 2 * MaxSizes)
    return false;
  auto Helps = [&](const Input &Size, int64_t Number) {
    return avoids(From.with(Size.Name, Number));
  };
  InputSet Shrunk = 0, Ragged = First.raggedSizes();
  // The largest round size that it helps to shrink.
  int64_t Round = 0;
  // A small size may still be past the other, or keep a later block from the
  // read.
  auto HelpsAsRagged = [&](const Input &Size) {
    return !(Size.Bit & Ragged) &&
           llvm::any_of(First.sizesIn(Ragged), [&](const Input &Other) {
             return Other.Number > 0 && Other.Number < Size.Number &&
                    Helps(Size, Other.Number);
           });
  };
  for (const Input &Each : Sizes) {
    if (Each.Number <= 1 ||
        !(Helps(Each, Each.Bit & Ragged ? 1 : Small) || HelpsAsRagged(Each)))
      continue;
    Shrunk |= Each.Bit;
    if (!(Each.Bit & (Ragged | First.shapeInputs())))
      Round = std::max(Round, Each.Number);
  }
  if (Round && llvm::none_of(Sizes, [&](const Input &Each) {
        return (Each.Bit & Ragged) && Helps(Each, Round) &&
               Follow(From.with(Each.Name, Larger + 1)).findLike(Found);
      }))
    return true;
  return llvm::any_of(Sizes, [&](const Input &Each) {
    return (Shrunk & ~Each.Bit) && tailsAvoid(LargeTails, Each);
  });
}

/// Whether some of these sizes come to the read, and none has the fault.
bool UnwrittenWeigher::tailsAvoid(llvm::ArrayRef<int64_t> Tails,
                                  const Input &Size) const {
  bool AnyCame = false;
  for (int64_t Tail : Tails) {
    Outcome Ran = Follow(From.withSizes(Tail, Size.Bit));
    if (Ran.findLike(Found))
      return false;
    AnyCame |= Ran.comesTo(Found.Site);
  }
  return AnyCame;
}

} // namespace warplint
