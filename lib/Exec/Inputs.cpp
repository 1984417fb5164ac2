#include "Exec/Inputs.h"
#include "IR/Arithmetic.h"
#include <cmath>

namespace warplint {
using namespace ir;

bool Scenario::operator==(const Scenario &Other) const {
  auto Members = [](const Scenario &Of) {
    return std::tie(Of.Chosen, Of.Data, Of.DataNumber, Of.VariesArrays,
                    Of.OpaqueIsLane, Of.IsPatient, Of.HasOneThread,
                    Of.TellsHostRoundsApart, Of.NextTarget, Of.Target);
  };
  return Members(*this) == Members(Other);
}

Scenario Scenario::with(Key Name, int64_t Number) const {
  Scenario Changed = *this;
  Changed.Chosen[Name] = Number;
  return Changed;
}

Scenario Scenario::withoutSteering() const {
  Scenario Changed = *this;
  Changed.NextTarget.reset();
  Changed.Target.reset();
  return Changed;
}

Scenario Scenario::withData(DataPattern Other, int64_t Number) const {
  Scenario Changed = *this;
  Changed.Data = Other;
  Changed.DataNumber = Number;
  return Changed;
}

Scenario Scenario::withoutFillings() const {
  Scenario Changed = *this;
  Changed.VariesArrays = false;
  return Changed;
}

bool Scenario::fills(const Input &Read) const {
  return Read.Kind == InputKind::Array && Chosen.count(Read.Name);
}

/// A bool or a char is a flag.
static bool isSizeType(Type Ty) { return isInteger(Ty) && sizeOf(Ty) > 1; }

bool Input::isFreeSize() const {
  return Kind == InputKind::Free && isSizeType(Ty);
}
bool Input::isOpaqueSize() const {
  return Kind == InputKind::Opaque && isSizeType(Ty);
}

namespace {

/// What one array holds.
struct Contents {
  DataPattern Data;
  /// See Scenario::DataNumber.
  int64_t Number = 0;
};

} // namespace

/// A filling from here on is a pattern, and no number.
constexpr int64_t FirstPatternFilling = int64_t(1) << 40;

int64_t fillingWith(DataPattern Data, int32_t Number) {
  return FirstPatternFilling | int64_t(Data) << 32 | uint32_t(Number);
}

/// With one pattern a number has gaps, so that a test of it may part the lanes.
static Contents contentsFor(const Scenario &Choices, int64_t Filling) {
  if (Filling >= FirstPatternFilling)
    return {DataPattern(uint8_t(Filling >> 32)), int32_t(Filling)};
  if (Choices.Data == DataPattern::SomeZeros)
    return {DataPattern::SomeOnes, Filling};
  return {Filling ? DataPattern::Ones : DataPattern::Zeros, Filling};
}

static Contents contentsOf(const Scenario &Choices, Key Array) {
  if (Choices.VariesArrays)
    if (auto Choice = Choices.Chosen.find(inputOfArray(Array));
        Choice != Choices.Chosen.end())
      return contentsFor(Choices, Choice->second);
  return {Choices.Data, Choices.DataNumber};
}

static int64_t boundOfScattered(Contents Held) {
  return Held.Data == DataPattern::Scattered && Held.Number ? Held.Number : 23;
}

// The periods and steps are odd, so that no pattern keeps step with a warp.
static int64_t numberAt(Contents Held, Key Array, int64_t Element, Type Ty) {
  int64_t At = Element & 0xffff;
  auto Scattered = [&] {
    return (At * At * 7 + At * 12 + 5) % boundOfScattered(Held);
  };
  switch (Held.Data) {
  case DataPattern::Ones:
    return Held.Number ? Held.Number : 1;
  case DataPattern::SomeZeros:
    return At % 7 == 1 ? Held.Number : 1;
  case DataPattern::SomeOnes:
    return At % 7 == 1 ? 1 : Held.Number;
  case DataPattern::Ramp:
    return Held.Number ? At % Held.Number : At;
  case DataPattern::SomeNotFinite:
  case DataPattern::MaskedRuns:
    return 1;
  case DataPattern::Zeros:
    return 0;
  case DataPattern::FallingRamp:
    return 1023 - At % 1024;
  case DataPattern::MixedSigns:
    return (At + 2) % 5 - 2;
  case DataPattern::Offsets:
    return isFloat(Ty) ? Scattered() : At * (Held.Number ? Held.Number : 37);
  case DataPattern::Scattered:
    return Scattered();
  case DataPattern::SomeLarge:
    return At % 3 == 1 ? 100000 : 33;
  case DataPattern::WholeWarps:
    return At / WarpSize % 2;
  case DataPattern::ByArray:
    return 1 + Array % 251;
  case DataPattern::ByArrayReversed:
    return 251 - Array % 251;
  }
  return 0;
}

uint64_t dataAt(const Scenario &Choices, Key Array, int64_t Element, Type Ty) {
  Contents Held = contentsOf(Choices, Array);
  if (Held.Data == DataPattern::SomeNotFinite && isFloat(Ty) &&
      Element % 3 != 1)
    return convert(Ty, Type::F64,
                   llvm::bit_cast<uint64_t>(
                       Element % 3 == 0
                           ? std::numeric_limits<double>::infinity()
                           : std::numeric_limits<double>::quiet_NaN()));
  if (int64_t At = Element & 0xffff;
      Held.Data == DataPattern::MaskedRuns &&
      (At < 32 || At / 64 == 1 || At / 256 == 1)) {
    if (isFloat(Ty))
      return convert(Ty, Type::F64, llvm::bit_cast<uint64_t>(-HUGE_VAL));
    if (Held.Number && sizeOf(Ty) == sizeof NarrowInfinity)
      return convert(Ty, Type::I64, NarrowInfinity);
  }
  return convert(Ty, Type::I64, numberAt(Held, Array, Element, Ty));
}

std::string dataFormula(const Scenario &Choices, Key Array) {
  Contents Held = contentsOf(Choices, Array);
  std::string Scattered =
      "(at * at * 7 + at * 12 + 5) % " + std::to_string(boundOfScattered(Held));
  auto Constant = [&](int64_t At) {
    return std::to_string(numberAt(Held, Array, At, Type::I64));
  };
  switch (Held.Data) {
  case DataPattern::Ones:
  case DataPattern::Zeros:
  case DataPattern::ByArray:
  case DataPattern::ByArrayReversed:
    return Constant(0);
  case DataPattern::SomeZeros:
  case DataPattern::SomeOnes:
    return "at % 7 == 1 ? " + Constant(1) + " : " + Constant(0);
  case DataPattern::Ramp:
    return Held.Number ? "at % " + std::to_string(Held.Number) : "at";
  case DataPattern::SomeNotFinite:
    return "!real || at % 3 == 1 ? 1 : at % 3 == 0 ? INFINITY : NAN";
  case DataPattern::MaskedRuns:
    return "real && (at < 32 || at / 64 == 1 || at / 256 == 1) ? -INFINITY : 1";
  case DataPattern::FallingRamp:
    return "1023 - at % 1024";
  case DataPattern::MixedSigns:
    return "(at + 2) % 5 - 2";
  case DataPattern::Offsets:
    return "real ? " + Scattered + " : at * " + Constant(1);
  case DataPattern::Scattered:
    return Scattered;
  case DataPattern::SomeLarge:
    return "at % 3 == 1 ? " + Constant(1) + " : " + Constant(0);
  case DataPattern::WholeWarps:
    return "at / 32 % 2";
  }
  llvm_unreachable("unknown pattern");
}

static std::string describe(Contents Held) {
  if (Held.Data == DataPattern::SomeNotFinite)
    return "{inf, 1, nan, ...}";
  if (Held.Data == DataPattern::MaskedRuns)
    return "{32 times -inf, 32 ones, 64 times -inf, ...}";
  if (Held.Data == DataPattern::ByArray ||
      Held.Data == DataPattern::ByArrayReversed)
    return "another number in each array";
  if (Held.Data == DataPattern::WholeWarps)
    return "{32 zeros, 32 ones, ...}";
  std::string Text = "{";
  for (int At = 0; At < (Held.Data == DataPattern::MixedSigns ? 5 : 3); ++At)
    Text += std::to_string(numberAt(Held, 0, At, Type::I32)) + ", ";
  return Text + "...}";
}

std::string InputLog::describeFillingOf(const Input &Array) const {
  std::string Text = describe(contentsFor(*Choices, Array.Number));
  if (auto Member = MemberOffsets.find(Array.Name);
      Member != MemberOffsets.end())
    Text += " at byte " + std::to_string(Member->second) + " of the structures";
  return Text;
}

std::string describeData(const Scenario &Choices) {
  return describe({Choices.Data, Choices.DataNumber});
}

Cell InputLog::read(Key Name, InputKind Kind, Type Ty) {
  if (ReadsBulkData && !Position.contains(Name)) {
    Name = subKey(BulkDataKeys, unsigned(Ty));
    Kind = InputKind::Opaque;
  }
  // Round sizes pass most assertions, and keep loops short.
  int64_t Size = UsualSize                   ? UsualSize
                 : Kind == InputKind::Opaque ? WarpSize
                                             : 2 * WarpSize;
  if (Kind == InputKind::Free && !UsualSize && !Position.contains(Name))
    if (auto Usual = Choices->Chosen.find(UsualSizeKey);
        Usual != Choices->Chosen.end())
      Size = Usual->second;
  return read(Name, Kind, Ty, isInteger(Ty) && Ty != Type::Bool ? Size : 1);
}

/// Inputs that share a bit are taken for each other. So only those of one sort
/// do, and flags and pointers do long before sizes.
InputSet InputLog::bitFor(InputKind Kind, Type Ty) {
  constexpr unsigned MaxBitsForOthers = 12;
  constexpr unsigned MaxBits = std::numeric_limits<InputSet>::digits;
  auto &Own = Bits[2 * (Kind == InputKind::Opaque) + isSizeType(Ty)];
  bool IsFull = BitsUsed + Bits.size() >= MaxBits ||
                (!isSizeType(Ty) && Own.size() == MaxBitsForOthers);
  if (IsFull && !Own.empty())
    return Own[Read.size() % Own.size()];
  return Own.emplace_back(InputSet(1) << BitsUsed++);
}

Cell InputLog::read(Key Name, InputKind Kind, Type Ty, int64_t Default) {
  auto [Entry, IsNew] = Position.try_emplace(Name, Read.size());
  if (IsNew) {
    InputSet Bit = bitFor(Kind, Ty);
    Opaque |= Kind == InputKind::Opaque ? Bit : 0;
    auto Choice = Choices->Chosen.find(Name);
    Read.push_back({Name, Kind, Ty,
                    Choice == Choices->Chosen.end() ? Default : Choice->second,
                    Bit, Loc, Instr, Decisions.size()});
  }
  uint8_t Marks = Kind == InputKind::Opaque ? mark::Opaque
                  : Kind == InputKind::Free ? mark::Unchanged
                                            : 0;
  const Input &Known = Read[Entry->second];
  if (!IsNew && (Doubtful & Known.Bit))
    Marks = mark::Opaque;
  return {convert(Ty, Type::I64, Known.Number), Marks, Known.Bit};
}

} // namespace warplint
