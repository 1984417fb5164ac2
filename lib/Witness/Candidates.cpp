#include "Witness/Candidates.h"
#include "IR/Arithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace warplint {
using namespace ir;

/// Sizes stay small enough that products of two do not overflow.
constexpr int64_t MaxSize = 1 << 20;

namespace {

class Collector {
public:
  explicit Collector(const Input &Changed) : Changed(Changed) {}

  void add(int64_t Number) {
    if (Number != Changed.Number && Number >= -1 && Number <= MaxSize &&
        int64_t(convert(Changed.Ty, Type::I64, Number)) == Number)
      Found.insert(Number);
  }
  void add(std::initializer_list<int64_t> Numbers) {
    for (int64_t Number : Numbers)
      add(Number);
  }
  void addSize(int64_t Number) {
    if (Number > 0)
      add(Number);
  }

  /// Values that turn the decision if the input takes part in it directly, as a
  /// term or as a factor.
  void addTurning(const Decision &Made) {
    int64_t Own = Changed.Number;
    if (!isSmall(Made.Left) || !isSmall(Made.Right))
      return;
    if (Made.Modulus > 1 && isSmall(Made.Modulus) && Own > 0)
      add(llvm::alignTo(Own, Made.Modulus));
    for (auto [Is, Should] :
         {std::pair(Made.Left, Made.Right), {Made.Right, Made.Left}}) {
      if (Is == Own)
        add(Should);
      addSize(Own + Should - Is);
      if (Is > 0)
        addSize(Own * Should / Is);
    }
    for (int64_t Bound : {Made.Right, Made.Left})
      for (int64_t Step : {1, -1, 0})
        addSize(Bound + Step);
  }

  /// Returns whether the input is a size, with more values than these.
  bool addPlainValues() {
    if (isFloat(Changed.Ty))
      for (int64_t Number : {0, -1, 1000})
        Found.insert(Number);
    else if (Changed.Ty == Type::Bool || Changed.Ty == Type::Ptr)
      Found.insert(!Changed.Number);
    else if (Changed.Kind == InputKind::GridDim)
      add({1, 3});
    else
      return true;
    return false;
  }

  Candidates Found;

private:
  static bool isSmall(int64_t Number) {
    return Number >= -MaxSize && Number <= MaxSize;
  }

  const Input &Changed;
};

} // namespace

Candidates valuesThatRepair(const Input &Changed, const Decision &Failed) {
  Collector Values(Changed);
  if (Changed.Kind == InputKind::GridDim || Values.addPlainValues()) {
    // An assertion may ask for any shape; an array's size only for a smaller
    // one.
    if (Changed.Kind == InputKind::BlockWidth)
      Values.add({32, 64, 128, 256, 512, 1024});
    Values.addTurning(Failed);
    if (Changed.Kind != InputKind::BlockWidth)
      Values.add({1, 32, 2, 4, 8, 16, 64, 128, 256, 1024, 3, 4096});
    if (Changed.Kind == InputKind::Opaque)
      Values.add(0);
  }
  return std::move(Values.Found);
}

Candidates valuesThatExplore(const Input &Changed,
                             llvm::ArrayRef<Decision> Decided,
                             unsigned MaxThreads) {
  Collector Values(Changed);
  if (!Values.addPlainValues())
    return std::move(Values.Found);
  if (Changed.Kind == InputKind::BlockWidth) {
    Values.add({32, 256});
    Values.addSize(MaxThreads & ~(WarpSize - 1));
    for (const Decision &Made : Decided)
      if (int64_t Bound = std::max(Made.Left, Made.Right);
          Bound >= 256 && Bound < 1024)
        Values.add(llvm::NextPowerOf2(Bound));
    Values.add(128);
    return std::move(Values.Found);
  }
  if (Changed.Kind == InputKind::BlockHeight) {
    Values.add({1, 4});
    return std::move(Values.Found);
  }
  // Ragged sizes part lanes. An opaque value is only to open paths.
  if (Changed.Kind == InputKind::Free)
    Values.add({33, 1, 5});
  constexpr size_t MaxTurning = 10;
  for (const Decision &Made : Decided)
    if (Values.Found.size() < MaxTurning)
      Values.addTurning(Made);
  if (Changed.Kind == InputKind::Free)
    Values.add({96, 2, 31, 100, 16, 300, 1024, 1057, 8, 4096, 4200});
  else if (Changed.Kind == InputKind::Opaque)
    Values.add({0, 1, 1024});
  return std::move(Values.Found);
}

} // namespace warplint
