#include "Witness/Inputs.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

int64_t dataAt(DataPattern Pattern, Key Array, int64_t Element) {
  int64_t At = Element & 0xffff;
  switch (Pattern) {
  case DataPattern::Ones:
    return 1;
  case DataPattern::SomeZeros:
    return At % 7 != 1;
  case DataPattern::Ramp:
    return At;
  case DataPattern::Zeros:
    return 0;
  case DataPattern::FallingRamp:
    return 1023 - At % 1024;
  case DataPattern::MixedSigns:
    return At % 5 - 2;
  case DataPattern::Offsets:
    return At * 37;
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

llvm::StringRef describe(DataPattern Pattern) {
  static constexpr llvm::StringLiteral Descriptions[NumDataPatterns] = {
      "1, 1, 1, ...",
      "1, 0, 1, 1, ...",
      "0, 1, 2, ...",
      "0, 0, 0, ...",
      "1023, 1022, 1021, ...",
      "-2, -1, 0, 1, 2, ...",
      "0, 37, 74, ...",
      "33, 100000, 33, 33, ...",
      "32 zeros, 32 ones, ...",
      "another number in each array",
      "another number in each array"};
  return Descriptions[unsigned(Pattern)];
}

Cell InputLog::read(Key Name, InputKind Kind, Type Ty) {
  // Round sizes pass most assertions, and keep loops short.
  int64_t Size = Kind == InputKind::Opaque ? WarpSize : 2 * WarpSize;
  return read(Name, Kind, Ty, isInteger(Ty) && Ty != Type::Bool ? Size : 1);
}

Cell InputLog::read(Key Name, InputKind Kind, Type Ty, int64_t Default) {
  auto [Entry, IsNew] = Position.try_emplace(Name, Read.size());
  if (IsNew) {
    auto Choice = Choices.Chosen.find(Name);
    Read.push_back({Name, Kind, Ty,
                    Choice == Choices.Chosen.end() ? Default : Choice->second});
  }
  uint8_t Marks = Kind == InputKind::Opaque ? mark::Opaque
                  : Kind == InputKind::Free ? mark::Unchanged
                                            : 0;
  return {convert(Ty, Type::I64, Read[Entry->second].Number), Marks,
          InputSet(1) << Entry->second % 64};
}

} // namespace warplint
