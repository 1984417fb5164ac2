#include "Exec/Inputs.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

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

// The periods and steps are odd, so that no pattern keeps step with a warp.
static int64_t numberAt(const Scenario &Choices, Key Array, int64_t Element,
                        Type Ty) {
  int64_t At = Element & 0xffff;
  int64_t Scattered = (At * At * 7 + At * 12 + 5) % 23;
  switch (Choices.Data) {
  case DataPattern::Ones:
    return Choices.DataNumber ? Choices.DataNumber : 1;
  case DataPattern::SomeZeros:
    return At % 7 == 1 ? Choices.DataNumber : 1;
  case DataPattern::Ramp:
    return At;
  case DataPattern::SomeNotFinite:
    return 1;
  case DataPattern::Zeros:
    return 0;
  case DataPattern::FallingRamp:
    return 1023 - At % 1024;
  case DataPattern::MixedSigns:
    return (At + 2) % 5 - 2;
  case DataPattern::Offsets:
    return isFloat(Ty) ? Scattered
                       : At * (Choices.DataNumber ? Choices.DataNumber : 37);
  case DataPattern::Scattered:
    return Scattered;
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

static std::optional<int64_t> fillingOf(const Scenario &Choices, Key Array) {
  if (!Choices.VariesArrays)
    return std::nullopt;
  auto Choice = Choices.Chosen.find(inputOfArray(Array));
  return Choice == Choices.Chosen.end() ? std::nullopt
                                        : std::optional(Choice->second);
}

/// With one pattern a filling has gaps, so that a test of it may part the
/// lanes.
static int64_t filledAt(const Scenario &Choices, int64_t Filling,
                        int64_t Element) {
  return Choices.Data == DataPattern::SomeZeros && (Element & 0xffff) % 7 == 1
             ? 1
             : Filling;
}

uint64_t dataAt(const Scenario &Choices, Key Array, int64_t Element, Type Ty) {
  if (std::optional<int64_t> Filling = fillingOf(Choices, Array))
    return convert(Ty, Type::I64, filledAt(Choices, *Filling, Element));
  if (Choices.Data == DataPattern::SomeNotFinite && isFloat(Ty) &&
      Element % 3 != 1)
    return convert(Ty, Type::F64,
                   llvm::bit_cast<uint64_t>(
                       Element % 3 == 0
                           ? std::numeric_limits<double>::infinity()
                           : std::numeric_limits<double>::quiet_NaN()));
  return convert(Ty, Type::I64, numberAt(Choices, Array, Element, Ty));
}

static std::string patternFormula(const Scenario &Choices, Key Array) {
  std::string Scattered = "(at * at * 7 + at * 12 + 5) % 23";
  auto Constant = [&](int64_t At) {
    return std::to_string(numberAt(Choices, Array, At, Type::I64));
  };
  switch (Choices.Data) {
  case DataPattern::Ones:
  case DataPattern::Zeros:
  case DataPattern::ByArray:
  case DataPattern::ByArrayReversed:
    return Constant(0);
  case DataPattern::SomeZeros:
    return "at % 7 == 1 ? " + Constant(1) + " : 1";
  case DataPattern::Ramp:
    return "at";
  case DataPattern::SomeNotFinite:
    return "!real || at % 3 == 1 ? 1 : at % 3 == 0 ? INFINITY : NAN";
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

std::string dataFormula(const Scenario &Choices, Key Array) {
  std::optional<int64_t> Filling = fillingOf(Choices, Array);
  if (!Filling)
    return patternFormula(Choices, Array);
  return (filledAt(Choices, *Filling, 1) == *Filling ? ""
                                                     : "at % 7 == 1 ? 1 : ") +
         std::to_string(*Filling);
}

static std::string listFirst(int64_t Count,
                             llvm::function_ref<int64_t(int64_t)> ElementAt) {
  std::string Text = "{";
  for (int64_t At = 0; At < Count; ++At)
    Text += std::to_string(ElementAt(At)) + ", ";
  return Text + "...}";
}

std::string describeFilling(const Scenario &Choices, int64_t Number) {
  return listFirst(3,
                   [&](int64_t At) { return filledAt(Choices, Number, At); });
}

std::string describeData(const Scenario &Choices) {
  if (Choices.Data == DataPattern::SomeNotFinite)
    return "{inf, 1, nan, ...}";
  if (Choices.Data == DataPattern::ByArray ||
      Choices.Data == DataPattern::ByArrayReversed)
    return "another number in each array";
  if (Choices.Data == DataPattern::WholeWarps)
    return "{32 zeros, 32 ones, ...}";
  return listFirst(
      Choices.Data == DataPattern::MixedSigns ? 5 : 3,
      [&](int64_t At) { return numberAt(Choices, 0, At, Type::I32); });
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
                    Bit, Loc, Instr});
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
