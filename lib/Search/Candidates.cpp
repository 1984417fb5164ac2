#include "Search/Candidates.h"
#include "Exec/ThreadSet.h"
#include "IR/Arithmetic.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

namespace warplint {
using namespace ir;

/// Sizes stay small enough that products of two do not overflow.
constexpr int64_t MaxSize = 1 << 20;
/// An input gets this many values from its decisions before the stock ones.
constexpr size_t MaxTurningValues = 10;

/// Zero, negative and large turn most tests of a real number.
constexpr int64_t Reals[] = {0, -1, 1000};
/// One block, and a grid with a block that is neither first nor last.
constexpr int64_t GridExtents[] = {1, 3};
/// Every default width, since an assertion may ask for any.
constexpr int64_t WholeWarpWidths[] = {32, 64, 128, 256, 512, 1024};
/// One warp, and the commonest block. The second commonest comes last.
constexpr int64_t SmallWidth = 32, CommonWidth = 256, OtherCommonWidth = 128;
constexpr int64_t Heights[] = {1, 4};
/// What launchers ask of a size: one, a warp, powers of two, three channels,
/// and more than a block's shared memory holds.
constexpr int64_t AcceptedSizes[] = {1,   32,  2,    4, 8,    16,    64,
                                     128, 256, 1024, 3, 4096, 131072};
/// The smallest sizes that part a warp: one lane past it, one lane, a few.
constexpr int64_t RaggedSizes[] = {33, 1, 5};
/// Three warps, parts of a warp, and ragged and round sizes on either side of
/// the usual blocks. The large ones cost most, so they come last.
constexpr int64_t FurtherSizes[] = {96,   2,    31, 100,  16,  300,
                                    1024, 1057, 8,  4096, 4200};
/// An opaque value only has to open paths: false, true, and large.
constexpr int64_t PathOpeners[] = {0, 1, 1024};

namespace {

class Collector {
public:
  explicit Collector(const Input &Changed) : Changed(Changed) {}

  void add(int64_t Number) {
    if (Number != Changed.Number && Number >= -1 && Number <= MaxSize &&
        int64_t(convert(Changed.Ty, Type::I64, Number)) == Number)
      Found.insert(Number);
  }
  void addAll(llvm::ArrayRef<int64_t> Numbers) {
    for (int64_t Number : Numbers)
      add(Number);
  }
  void addSize(int64_t Number) {
    if (Number > 0)
      add(Number);
  }

  /// Values that turn the decision if the input takes part in it directly, as a
  /// term or as a factor.
  void addTurning(const Decision &Test) {
    int64_t Own = Changed.Number;
    if (!isSmall(Test.Left) || !isSmall(Test.Right)) {
      // The number of a tensor's elements may have to be a large product.
      if (int64_t Should = std::max(Test.Left, Test.Right);
          Test.IsEquality && std::min(Test.Left, Test.Right) == Own &&
          Changed.isFreeSize() && sizeOf(Changed.Ty) == sizeof(int64_t) &&
          Should <= INT32_MAX)
        Found.insert(Should);
      return;
    }
    if (Test.Modulus > 1 && isSmall(Test.Modulus) && Own > 0)
      add(llvm::alignTo(Own, Test.Modulus));
    for (auto [Is, Should] :
         {std::pair(Test.Left, Test.Right), {Test.Right, Test.Left}}) {
      if (Is == Own)
        add(Should);
      addSize(Own + Should - Is);
      if (Is > 0)
        addSize(Own * Should / Is);
    }
    // Equal sides may be the same sum of inputs that start out alike.
    if (Test.Left == Test.Right &&
        (Changed.Kind == InputKind::Array || Own > 1))
      addSize(Own + 1);
    for (int64_t Bound : {Test.Right, Test.Left})
      for (int64_t Step : {1, -1, 0})
        addSize(Bound + Step);
  }

  /// Makes two products equal, such as the counts of two tensors' elements. The
  /// smaller is tried first as the one that has this factor.
  void addMatchingFactor(const Decision &Test) {
    int64_t Own = Changed.Number;
    auto [Least, Most] = std::minmax(Test.Left, Test.Right);
    if (Own < 1 || Least < 1 || Most % Least)
      return;
    int64_t Ratio = Most / Least;
    if (Least % Own == 0 && Most / (Least / Own) <= MaxSize)
      addSize(Own * Ratio);
    if (Own % Ratio == 0)
      addSize(Own / Ratio);
  }

  /// Returns false, and adds nothing, if the input is a whole number.
  bool addOtherThanNumbers() {
    if (isFloat(Changed.Ty))
      Found.insert(std::begin(Reals), std::end(Reals));
    else if (Changed.Ty == Type::Bool || Changed.Ty == Type::Ptr)
      Found.insert(!Changed.Number);
    else
      return false;
    return true;
  }

  void addWidths(llvm::ArrayRef<Decision> Decided, unsigned MaxThreads) {
    addAll({SmallWidth, CommonWidth});
    addSize(MaxThreads - MaxThreads % WarpSize);
    // A test against a larger number may need a block that goes beyond it.
    for (const Decision &Test : Decided)
      if (int64_t Bound = std::max(Test.Left, Test.Right);
          Bound >= CommonWidth && Bound < MaxBlockThreads)
        add(llvm::NextPowerOf2(Bound));
    add(OtherCommonWidth);
  }

  /// The numbers that it was itself compared with, as by a switch on a mode.
  void addCases(llvm::ArrayRef<Decision> Decided) {
    for (const Decision &Test : Decided)
      if (Test.IsEquality && Test.Inputs == Changed.Bit && !Test.Modulus &&
          Test.Left == Changed.Number)
        add(Test.Right);
  }

  void addSizes(llvm::ArrayRef<Decision> Decided) {
    if (Changed.Kind == InputKind::Free)
      addAll(RaggedSizes);
    // Such as the cases of a switch.
    for (const Decision &Test : Decided)
      if (Changed.Kind == InputKind::Opaque && Test.Inputs == Changed.Bit &&
          Test.Left == Changed.Number && Found.size() < MaxTurningValues)
        add(Test.Right);
    for (const Decision &Test : Decided)
      if (Found.size() < MaxTurningValues)
        addTurning(Test);
    if (Changed.Kind == InputKind::Free)
      addAll(FurtherSizes);
    else if (Changed.Kind == InputKind::Opaque)
      addAll(PathOpeners);
  }

  Candidates Found;

private:
  static bool isSmall(int64_t Number) {
    return Number >= -MaxSize && Number <= MaxSize;
  }

  const Input &Changed;
};

} // namespace

Candidates valuesThatRepair(const Input &Changed, const Decision &Failed,
                            llvm::ArrayRef<Decision> Decided) {
  Collector Values(Changed);
  if (Values.addOtherThanNumbers())
    return std::move(Values.Found);
  if (Changed.Kind == InputKind::BlockWidth)
    Values.addAll(WholeWarpWidths);
  // Most unknown calls give a status or a flag, and an array may hold flags.
  if ((Changed.Kind == InputKind::Opaque && !Failed.Right) ||
      (Changed.Kind == InputKind::Array && !Failed.ComparesNumbers &&
       !Failed.IsViolation))
    Values.add(0);
  // A tensor's rank reads as one for as long as its input is too large for one.
  constexpr int64_t MaxRank = 6;
  auto [Least, Most] = std::minmax(Failed.Left, Failed.Right);
  if (Changed.Kind == InputKind::Free && Failed.Inputs == Changed.Bit &&
      Failed.ComparesNumbers && !Failed.Modulus && Least == 1 &&
      Most <= MaxRank && Changed.Number > MaxRank)
    Values.add(std::max<int64_t>(Most, 2));
  if (Failed.IsEquality && llvm::popcount(Failed.Inputs) > 1 &&
      Changed.isFreeSize())
    Values.addMatchingFactor(Failed);
  Values.addTurning(Failed);
  if (Changed.Kind != InputKind::BlockWidth)
    Values.addAll(AcceptedSizes);
  if (Changed.Kind == InputKind::Opaque || Changed.Kind == InputKind::Array)
    Values.addAll({0, -1});
  if (Changed.Kind == InputKind::Free)
    Values.addCases(Decided);
  return std::move(Values.Found);
}

Candidates valuesOnLine(const Input &Changed, const Decision &Before,
                        int64_t Other, const Decision &After) {
  Collector Values(Changed);
  double Gap = double(Before.Left) - double(Before.Right);
  double Rise = double(After.Left) - double(After.Right) - Gap;
  if (!isInteger(Changed.Ty) || Changed.Ty == Type::Bool || !Rise)
    return {};
  double PerUnit = double(Other - Changed.Number) / Rise;
  // Equal numbers turn some tests, and the others need a step past that.
  for (double Past : {0.0, Gap > 0 ? -1.0 : 1.0, Gap ? 0.0 : -1.0}) {
    double Step = (Past - Gap) * PerUnit;
    if (std::abs(Step) <= MaxSize)
      Values.addSize(Changed.Number +
                     int64_t(Step < 0 ? std::floor(Step) : std::ceil(Step)));
  }
  return std::move(Values.Found);
}

Candidates valuesThatExplore(const Input &Changed,
                             llvm::ArrayRef<Decision> Decided,
                             unsigned MaxThreads) {
  Collector Values(Changed);
  if (Values.addOtherThanNumbers())
    return std::move(Values.Found);
  if (Changed.Kind == InputKind::GridDim)
    Values.addAll(GridExtents);
  else if (Changed.Kind == InputKind::BlockWidth)
    Values.addWidths(Decided, MaxThreads);
  else if (Changed.Kind == InputKind::BlockHeight)
    Values.addAll(Heights);
  else
    Values.addSizes(Decided);
  return std::move(Values.Found);
}

} // namespace warplint
