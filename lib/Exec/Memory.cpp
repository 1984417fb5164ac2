#include "Exec/Memory.h"
#include "IR/Arithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace warplint {
using namespace ir;

constexpr uint8_t AllBytes = (1 << WordBytes) - 1;

/// As most accesses are.
static bool isOneWord(Memory::Place At, unsigned Bytes) {
  return Bytes == WordBytes && At.Offset % WordBytes == 0;
}

uint64_t Memory::addressOf(MemoryObject Object) {
  auto [Entry, IsNew] = AddressOf.try_emplace(Object.Name);
  if (IsNew && isCarried(Object.Name))
    Object = Carried->at(Object.Name);
  if (IsNew)
    Entry->second = adopt(std::move(Object));
  return Entry->second;
}

void Memory::leaveSignals() {
  for (const auto &Object : Objects)
    if (Carried && Object->HoldsSignals && Object->Where == Space::Global)
      (*Carried)[Object->Name] = std::move(*Object);
}

uint64_t Memory::adopt(MemoryObject Object) {
  Objects.push_back(std::make_unique<MemoryObject>(std::move(Object)));
  return (OnHost ? HostBit : 0) | Objects.size() << ObjectShift | OffsetBias;
}

uint64_t Memory::farAddress(Key Name, InputKind Kind) {
  return addressOf({Name, Far, 0,
                    Kind == InputKind::Opaque ? Background::Opaque
                    : OnHost                  ? Background::Inputs
                                              : Background::Data});
}

Cell Memory::input(Key Name, InputKind Kind, Type Ty) {
  Cell Read = Log.read(Name, Kind, Ty);
  if (Ty == Type::Ptr && Read.Bits)
    Read.Bits = farAddress(Name, Kind);
  else if (Ty == Type::Ptr)
    Log.NullPointers |= Read.Inputs;
  return Read;
}

Cell Memory::fromHost(Cell Pointer, uint64_t Distinction) {
  if (!Pointer.Bits && !(Pointer.Marks & mark::Opaque))
    return Pointer;
  Key Name = subKey(subKey(HostPointerKeys, Pointer.Bits), Distinction);
  return {farAddress(Name, InputKind::Free), 0, Pointer.Inputs};
}

void Memory::holdsRecords(Cell Pointer, uint64_t RecordSize) {
  if (Place At = locate(Pointer.Bits); At.Object && RecordSize)
    RecordSizes[At.Object->Name] = RecordSize;
}

int64_t Memory::indexOf(Place At, unsigned Lane) const {
  assert(At.Object && Lane < Lanes && "no such place");
  int64_t Index = wordOf(At.Offset);
  return At.Object->Where == Space::Local ? Index * Lanes + Lane : Index;
}

Word Memory::peek(Place At, unsigned Lane) const {
  if (const Word *Found = At.Object->Words.find(indexOf(At, Lane));
      Found && (Found->Written || Found->Rest))
    return *Found;
  int64_t Number = wordOf(At.Offset);
  Background Rest = At.Object->Unwritten;
  if (Rest == Background::Opaque && !OnHost &&
      (At.Object->Where == Space::Shared ||
       At.Object->Where == Space::Global)) {
    Log.ReadUnseenMemory = true;
    Rest = Log.TrustsGuesses ? Background::Data : Rest;
  }
  return {uint32_t(Number),
          0,
          0,
          Rest,
          0,
          0,
          Rest == Background::Data ? At.Object->Name
                                   : subKey(At.Object->Name, Number)};
}

Word &Memory::touch(Place At, unsigned Lane) {
  return At.Object->Words[indexOf(At, Lane)];
}

InputSet Memory::readArray(Key Array) {
  if (!Log.choices().VariesArrays || Nameless.contains(Array))
    return 0;
  return Log.read(inputOfArray(Array), InputKind::Array, Type::I32, 1).Inputs;
}

Cell Memory::unwritten(const Word &Source, Place At, Type Ty) {
  unsigned Byte = byteInWord(At.Offset);
  Key Name = Source.Inputs + Byte;
  switch (*Source.Rest) {
  case Background::Zero:
    return {};
  case Background::Inputs:
    return input(Name, InputKind::Free, Ty);
  case Background::Data: {
    // The word may have been copied here from another array.
    Key Array = Source.Inputs;
    int64_t Number = int32_t(Source.Bits);
    if (Ty == Type::Ptr) {
      Key Pointee = subKey(Array, Number) + Byte;
      Nameless.insert(Pointee);
      return {farAddress(Pointee, InputKind::Free)};
    }
    if (uint64_t Size = RecordSizes.lookup(Array)) {
      uint64_t Offset = llvm::mod(Number * WordBytes + Byte, Size);
      Array = memberOfArray(Array, Offset);
      if (Log.choices().VariesArrays)
        Log.MemberOffsets[inputOfArray(Array)] = Offset;
    }
    InputSet Own = readArray(Array);
    if (Own & ~Log.Tables) {
      constexpr size_t MaxLengthWords = 8;
      auto &Read = WordsRead[Array];
      Read.insert(Number);
      Log.Tables |= Read.size() > MaxLengthWords ? Own : 0;
    }
    return {dataAt(Log.choices(), Array,
                   (Number * WordBytes + Byte) / sizeOf(Ty), Ty),
            mark::Loaded | mark::Unchanged, Own};
  }
  case Background::Opaque:
    break;
  }
  if (OnHost || At.Object->Where == Space::Host) {
    Cell Read = input(Name, InputKind::Opaque, Ty);
    if (OnHost || !Log.TrustsGuesses || At.Object->WrittenAt)
      return Read;
    if (Ty == Type::Ptr && Read.Bits)
      Read.Bits = farAddress(subKey(HostPointerKeys, Name), InputKind::Free);
    Read.Marks = 0;
    return Read;
  }
  // The host hands arrays over in such a variable, as it does in an argument.
  if (Ty == Type::Ptr && At.Object->IsSetByHost) {
    Nameless.insert(Name);
    return {farAddress(Name, InputKind::Free)};
  }
  // One guess serves a whole array: there is nothing to learn from more.
  if (std::pair Array(At.Object, Ty); std::exchange(Guessed, Array) != Array) {
    Guess = input(subKey(At.Object->Name, unsigned(Ty)), InputKind::Opaque, Ty);
    Guess.Marks |= At.Object->Where == Space::Local ? mark::Varying : 0;
  }
  return Guess;
}

Cell Memory::load(Place At, unsigned Lane, Type Ty) {
  if (isOneWord(At, sizeOf(Ty)))
    if (const Word *Found = At.Object->Words.find(indexOf(At, Lane));
        Found && Found->Written == AllBytes)
      return {normalise(Ty, Found->Bits), Found->Marks, Found->Inputs,
              Found->Undefined};
  Cell Result;
  for (unsigned Done = 0, Size = sizeOf(Ty); Done < Size;) {
    Place Part{At.Object, At.Offset + Done};
    unsigned Skip = byteInWord(Part.Offset);
    unsigned Take = std::min(Size - Done, WordBytes - Skip);
    Word Source = peek(Part, Lane);
    unsigned Needed = llvm::maskTrailingOnes<unsigned>(Take) << Skip;
    if (Source.Rest && Done == 0) {
      Result = unwritten(Source, At, Ty);
      Result.Undefined = Source.Undefined;
      return Result;
    }
    if ((Source.Written & Needed) != Needed) {
      if (At.Object->Unwritten != Background::Zero)
        Result.Marks |= mark::Unknown;
    } else {
      uint64_t Bits = Source.Bits >> 8 * Skip;
      Result.Bits |= (Bits & llvm::maskTrailingOnes<uint64_t>(8 * Take))
                     << 8 * Done;
      Result.Marks |= Source.Marks;
      Result.Inputs |= Source.Inputs;
      Result.Undefined = std::max(Result.Undefined, Source.Undefined);
    }
    Done += Take;
  }
  Result.Bits =
      Ty == Type::Bool ? Result.Bits != 0 : normalise(Ty, Result.Bits);
  if (Ty != Type::Ptr || OnHost)
    return Result;
  Key Member = subKey(At.Object->Name, At.Offset);
  // A structure may have been copied in word by word, as numbers. Whose array
  // its pointer names is then not known, so that array races with nothing.
  if ((Result.Marks & mark::Loaded) && (Result.Marks & mark::Unchanged) &&
      !locate(Result.Bits).Object) {
    Nameless.insert(Member);
    return {addressOf({Member, Space::Host, 0, Background::Data})};
  }
  // One unknown function may have given the arrays of two arguments.
  if (Result.Bits & HostBit)
    return fromHost(Result, Result.Marks & mark::Opaque ? Member : At.Offset);
  return Result;
}

void Memory::store(Place At, unsigned Lane, unsigned Bytes, Cell Stored) {
  if (isOneWord(At, Bytes)) {
    touch(At, Lane) = {uint32_t(Stored.Bits), AllBytes,         Stored.Marks,
                       std::nullopt,          Stored.Undefined, Era,
                       Stored.Inputs};
    return;
  }
  for (unsigned Done = 0; Done < Bytes;) {
    Place Part{At.Object, At.Offset + Done};
    unsigned Skip = byteInWord(Part.Offset);
    unsigned Take = std::min(Bytes - Done, WordBytes - Skip);
    Word &Target = touch(Part, Lane);
    if (Take == WordBytes || Target.Rest)
      Target = {};
    uint32_t Field = llvm::maskTrailingOnes<uint32_t>(8 * Take) << 8 * Skip;
    uint32_t Bits = uint32_t(Stored.Bits >> 8 * Done) << 8 * Skip;
    Target.Bits = (Target.Bits & ~Field) | (Bits & Field);
    Target.Written |= llvm::maskTrailingOnes<unsigned>(Take) << Skip;
    Target.Era = Era;
    Target.Marks |= Stored.Marks;
    Target.Inputs |= Stored.Inputs;
    // The other bytes of the word must not turn undefined with this one.
    Target.Undefined = Take == WordBytes ? Stored.Undefined : 0;
    Done += Take;
  }
}

void Memory::storeLanes(Place At, llvm::ArrayRef<uint16_t> Threads,
                        unsigned Bytes, const Value &Given, uint8_t MoreMarks) {
  Word Whole{
      0,   AllBytes,    uint8_t(Given.Marks | MoreMarks), std::nullopt, 0,
      Era, Given.Inputs};
  int64_t FirstIndex = indexOf(At, 0);
  bool IsPlain = isOneWord(At, Bytes) && At.Object->Where == Space::Local;
  for (unsigned Thread : Threads) {
    if (IsPlain) {
      Word &Target = At.Object->Words[FirstIndex + Thread] = Whole;
      Target.Bits = Given.bits(Thread);
      Target.Undefined = Given.undefined(Thread);
    } else {
      store(At, Thread, Bytes,
            {Given.bits(Thread), Whole.Marks, Whole.Inputs,
             Given.undefined(Thread)});
    }
  }
}

void Memory::copy(Place To, Place From, unsigned Lane, uint64_t Bytes) {
  // The copy can name the array, and a later load from its target cannot.
  if (From.Object->Unwritten == Background::Data &&
      !RecordSizes.contains(From.Object->Name))
    readArray(From.Object->Name);
  bool Aligned = byteInWord(To.Offset | From.Offset) == 0;
  for (uint64_t Done = 0; Done < Bytes;) {
    Place Target{To.Object, int64_t(To.Offset + Done)};
    Place Source{From.Object, int64_t(From.Offset + Done)};
    if (Aligned && Bytes - Done >= WordBytes) {
      Word Moved = peek(Source, Lane);
      Moved.Era = Era;
      touch(Target, Lane) = Moved;
      Done += WordBytes;
    } else {
      store(Target, Lane, 1, load(Source, Lane, Type::U8));
      ++Done;
    }
  }
}

void Memory::forget(Place At, unsigned Lane, uint64_t Bytes) {
  At.Object->IsSetByHost = false;
  for (int64_t Offset = At.Offset - byteInWord(At.Offset);
       Offset < int64_t(At.Offset + Bytes); Offset += WordBytes)
    touch({At.Object, Offset}, Lane) = {
        0, 0, 0, Background::Opaque, 0, Era, subKey(~At.Object->Name, Offset)};
}

void Memory::fillWithData(Place At, uint64_t Bytes) {
  for (int64_t Offset = At.Offset - byteInWord(At.Offset);
       Offset < int64_t(At.Offset + Bytes); Offset += WordBytes)
    touch({At.Object, Offset}, 0) = {uint32_t(wordOf(Offset)), 0, 0,
                                     Background::Data,         0, Era,
                                     At.Object->Name};
}

void Memory::forgetRange(MemoryObject &Object, uint64_t Begin, uint64_t End) {
  assert(Object.Where != Space::Local && "each lane has words of its own");
  Object.Words.forEachWord([&](int64_t Index, Word &Each) {
    if (Index >= wordOf(Begin) && uint64_t(Index) * WordBytes < End)
      Each = {};
  });
  Object.IsSetByHost = false;
  Object.Unwritten = Background::Opaque;
}

void Memory::forgetAll(MemoryObject &Object) {
  Object.Words.clear();
  Object.IsSetByHost = false;
  Object.Unwritten = Background::Opaque;
}

void Memory::forgetWrittenSince(
    uint64_t Work, uint32_t SinceEra,
    llvm::function_ref<bool(MemoryObject &)> ForgetMembers) {
  for (const auto &Object : Objects) {
    if (Object->WrittenAt <= Work)
      continue;
    if (Object->Where != Space::Local) {
      bool WroteMore = !ForgetMembers(*Object);
      if (!WroteMore)
        Object->Words.forEachWord([&](int64_t, const Word &Each) {
          WroteMore |= Each.Era >= SinceEra;
        });
      if (WroteMore)
        forgetAll(*Object);
      continue;
    }
    Object->Words.forEachWord([&](int64_t Index, Word &Each) {
      // Later rounds would leave a followed read of their own there.
      UndefinedTag Kept =
          Each.Undefined >= FirstFollowedTag ? Each.Undefined : 0;
      if (Each.Era >= SinceEra)
        Each = {0,
                0,
                0,
                Background::Opaque,
                Kept,
                Era,
                subKey(~Object->Name, Index)};
    });
  }
}

} // namespace warplint
