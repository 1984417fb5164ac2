// The choices that make one execution, and the record of those it read.

#ifndef WARPLINT_EXEC_INPUTS_H
#define WARPLINT_EXEC_INPUTS_H

#include "Exec/Value.h"
#include "IR/IR.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include <map>
#include <memory>

namespace warplint {

/// Names an input, or an object in memory, alike in every run.
using Key = uint64_t;

/// A key derived from another, clear of DenseMap's reserved values.
inline Key subKey(Key Parent, uint64_t Part) {
  uint64_t Mixed = (Parent ^ 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9 + Part;
  Mixed = (Mixed ^ Mixed >> 29) * 0x94d049bb133111eb;
  return (Mixed ^ Mixed >> 32) >> 1;
}

/// The roots from which all keys derive.
enum KeyRoot : Key {
  ParameterKeys = 1,
  SlotKeys,
  GlobalKeys,
  OpaqueKeys,
  CommandLineKeys,
  BlockDimKeys,
  GridDimKeys,
  BlockIndexKey,
  HostPointerKeys,
  BulkDataKeys,
  HandleKeys,
  ArrayKeys,
  RangeKeys,
  /// If it is chosen: the default of every free size.
  UsualSizeKey,
  TensorMemoryKey,
  MemberKeys,
};

/// What memory holds where the kernel has not written it, by element.
enum class DataPattern : uint8_t {
  Ones,
  SomeZeros,
  Ramp,
  Zeros,
  FallingRamp,
  MixedSigns,
  /// Rising whole numbers, such as the starts of segments, and unordered reals.
  Offsets,
  SomeLarge,
  WholeWarps,
  /// One number an array; the second has the arrays in the opposite order.
  ByArray,
  ByArrayReversed,
  /// Small numbers in no order.
  Scattered,
  /// Ones, but some reals are infinite or no number.
  SomeNotFinite,
  /// Ones, but runs of reals are minus infinity, as in a mask of attention.
  /// Their lengths double, so that some warp has nothing else. With a number,
  /// words of 16 bits are reals too.
  MaskedRuns,
  /// One number, but for a few ones.
  SomeOnes,
};
/// Those that any kernel may be given. The likeliest to open a path come first.
constexpr DataPattern AllDataPatterns[] = {
    DataPattern::Ones,    DataPattern::SomeZeros,       DataPattern::Ramp,
    DataPattern::Zeros,   DataPattern::FallingRamp,     DataPattern::MixedSigns,
    DataPattern::Offsets, DataPattern::SomeLarge,       DataPattern::WholeWarps,
    DataPattern::ByArray, DataPattern::ByArrayReversed, DataPattern::Scattered};

enum class InputKind : uint8_t {
  Free,
  Opaque,
  BlockWidth,
  BlockHeight,
  GridDim,
  BlockIndex,
  /// If it is chosen: what an array is filled with, in place of the pattern.
  /// That is a number, or see fillingWith.
  Array
};

/// A site that a run is to come to by its inputs alone.
struct Aim {
  ir::ValueId Site;
  /// By block.
  std::vector<bool> LeadsThere;
  /// The same, without another round of a loop around the site.
  std::vector<bool> LeadsStraightThere;
};

struct Input;

/// With a launch to start from, it fixes an execution.
struct Scenario {
  /// The inputs that do not have their default.
  std::map<Key, int64_t> Chosen;
  DataPattern Data = DataPattern::Ones;
  /// If not 0: what SomeZeros has in place of its zeros, what Ones has in place
  /// of its ones, the step of Offsets, and the bound of Ramp and of Scattered.
  int64_t DataNumber = 0;
  /// Each array is an input, and so may be filled with a number of its own.
  bool VariesArrays = false;
  /// Guess that whatever is opaque and may differ by lane is the lane's number.
  bool OpaqueIsLane = false;
  /// The kernel's loops may take several times their usual work.
  bool IsPatient = false;
  /// The block has one thread, whatever the launch says.
  bool HasOneThread = false;
  /// Each round of a host's loop that compares other inputs is a decision. That
  /// helps to bring shapes into line with an enlarged size, but misleads the
  /// search for a first launch.
  bool TellsHostRoundsApart = false;
  /// For a steered run: by block, the first block with a site that it leads to.
  /// Branches are taken towards those, which makes the path a guess.
  std::shared_ptr<const std::vector<ir::BlockId>> NextTarget;
  /// A run that can no longer come to the site is invalid, so that it is
  /// repaired like one that misses its launch.
  std::shared_ptr<const Aim> Target;

  bool operator==(const Scenario &Other) const;
  bool isSteered() const { return NextTarget != nullptr; }
  /// The same inputs, with neither steering nor an aim.
  Scenario withoutSteering() const;
  Scenario with(Key Name, int64_t Number) const;
  Scenario withData(DataPattern Other, int64_t Number = 0) const;
  /// The same inputs, with the pattern in every array.
  Scenario withoutFillings() const;
  /// Whether the input is an array that holds a number of its own.
  bool fills(const Input &Read) const;
};

/// The name of its input.
inline Key inputOfArray(Key Array) { return subKey(ArrayKeys, Array); }
/// The name of one member in all the structures of an array.
inline Key memberOfArray(Key Array, uint64_t Offset) {
  return subKey(subKey(MemberKeys, Array), Offset);
}
/// The value of an array's input with which an array holds a pattern of its
/// own. Number is as Scenario::DataNumber.
int64_t fillingWith(DataPattern Data, int32_t Number);
/// The bits of an element of that type.
uint64_t dataAt(const Scenario &Choices, Key Array, int64_t Element,
                ir::Type Ty);
std::string describeData(const Scenario &Choices);
/// What dataAt gives, as C++ over `at`, the element's index modulo 65,536, and
/// `real`, whether its type is a floating one.
std::string dataFormula(const Scenario &Choices, Key Array);

struct Input {
  Key Name;
  InputKind Kind;
  ir::Type Ty;
  int64_t Number;
  InputSet Bit;
  /// The instruction that first read it.
  ir::SourceRef Loc;
  ir::ValueId Reader;
  /// The decisions that had been recorded by then.
  size_t EarlierDecisions;

  bool isFreeSize() const;
  bool isOpaqueSize() const;
};

/// A branch, or a reason to give a run up, that other inputs might turn.
struct Decision {
  InputSet Inputs = 0;
  /// The numbers compared, and the divisor if one of them is a remainder.
  int64_t Left = 0, Right = 0, Modulus = 0;
  /// The size of a block that was launched.
  bool IsShape = false;
  /// Two inputs that must stay equal for the launch to be reached.
  bool IsTie = false;
  /// No branch, but what made the run invalid, such as an overrun.
  bool IsViolation = false;
  ir::SourceRef Loc = 0;
  /// It also rests on what memory holds.
  bool TestsData = false;
  bool IsEquality = false;
  bool ComparesNumbers = false;
};

class InputLog {
public:
  explicit InputLog(const Scenario &Choices) : Choices(&Choices) {}

  const Scenario &choices() const { return *Choices; }
  /// Goes on under other choices, which must agree on all that has been read.
  void continueWith(const Scenario &Other) { Choices = &Other; }

  /// For a pointer, the bits say whether it is not null.
  Cell read(Key Name, InputKind Kind, ir::Type Ty, int64_t Default);
  Cell read(Key Name, InputKind Kind, ir::Type Ty);

  InputSet opaqueInputs() const { return Opaque; }
  /// What an array, or a member of its structures, has been filled with.
  std::string describeFillingOf(const Input &Array) const;

  /// In the order in which they were first read.
  const std::vector<Input> &all() const { return Read; }

  std::vector<Decision> Decisions;
  /// Inputs that a branch found equal to a constant.
  InputSet Pinned = 0;
  /// Inputs that failed a test, which a steered run passed all the same.
  InputSet Forced = 0;
  /// Pairs of inputs that the host code found equal.
  std::vector<InputSet> EqualPairs;
  bool HasReachedAim = false;
  /// The test nearest to the aim that sent all its threads away, and the number
  /// of decisions up to its own.
  struct Miss {
    ir::BlockId Where;
    size_t Decisions;
  };
  std::optional<Miss> NearestMiss;
  InputSet OfBlockIndex = 0;
  /// The inputs that the kernel takes remainders by, and multiplies by.
  InputSet Moduli = 0, Factors = 0;
  /// If not 0: what the running block draws from a counter of blocks, as if all
  /// that are not run had drawn before it.
  uint64_t LastTicket = 0;
  /// After so many blocks, a remainder of the block's index comes round again.
  llvm::SmallSetVector<uint64_t, 2> BlockPeriods;
  /// The arrays of which a block reads more than a few words.
  InputSet Tables = 0;
  /// Of the inputs that are members of an array's structures.
  llvm::SmallDenseMap<Key, uint64_t, 2> MemberOffsets;
  /// The pointers that the scenario has made null.
  InputSet NullPointers = 0;
  /// The constants that loaded data was tested for.
  llvm::SmallSetVector<int64_t, 4> DataConstants;
  /// The constants that it was found above or below.
  llvm::SmallSetVector<int64_t, 4> DataBounds;
  /// Inputs that the host code tested in a way that is not understood. The
  /// kernel gets them as opaque values.
  InputSet Doubtful = 0;
  /// While it is set, all new inputs of a type are one opaque input. Otherwise
  /// a loop over an array would crowd the sizes out of every InputSet.
  bool ReadsBulkData = false;
  /// What is opaque to the host code is a plain number to the kernel. An
  /// unknown function of loaded data gives more data, and so do an
  /// asynchronous copy and a write that was not seen.
  bool TrustsGuesses = false;
  /// The kernel's unknown constants, such as a template's. They too are plain
  /// numbers if guesses are trusted.
  InputSet Constants = 0;
  /// Whether the kernel has called such a function.
  bool GuessedFromData = false;
  /// Whether it has made such a copy, and needs what that brings.
  bool CopiedData = false;
  /// Whether it has read what was written out of sight: by the host, by unknown
  /// code, or by rounds of a loop that were not run.
  bool ReadUnseenMemory = false;
  /// The instruction at work.
  ir::SourceRef Loc = 0;
  ir::ValueId Instr = ir::None;
  /// If not 0: what a size that the instruction is the first to read starts as.
  int64_t UsualSize = 0;

private:
  InputSet bitFor(InputKind Kind, ir::Type Ty);
  const Scenario *Choices;
  std::vector<Input> Read;
  InputSet Opaque = 0;
  /// The bits in use, for each sort of input that bitFor tells apart.
  std::array<llvm::SmallVector<InputSet, 8>, 4> Bits;
  unsigned BitsUsed = 0;
  llvm::DenseMap<Key, unsigned> Position;
};

} // namespace warplint

#endif
