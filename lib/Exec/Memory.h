// The memory of one execution: separate objects, filled in as they are touched.

#ifndef WARPLINT_EXEC_MEMORY_H
#define WARPLINT_EXEC_MEMORY_H

#include "Exec/Inputs.h"
#include "Exec/WordPages.h"
#include "llvm/ADT/DenseSet.h"
#include <memory>

namespace warplint {

struct MemoryObject {
  Key Name = 0;
  ir::Space Where = ir::Space::Global;
  /// 0 if unknown.
  uint64_t Size = 0;
  Background Unwritten = Background::Opaque;
  /// The work done when it was last written.
  uint64_t WrittenAt = 0;
  WordPages Words;
  /// It has had an atomic, or a write that may be awaited.
  bool HoldsSignals = false;
  /// What is opaque in it is as the host has set it.
  bool IsSetByHost = false;
  /// Of shared memory in another block of the cluster: the name of this block's
  /// variable, and the other's rank.
  std::optional<std::pair<Key, unsigned>> Mirrors;

  /// Where it starts in the block's window of shared memory, once a kernel has
  /// asked for its address there.
  std::optional<uint32_t> InWindow;

  Key variable() const { return Mirrors ? Mirrors->first : Name; }
};

/// What the blocks of a launch leave to the next, by name.
using CarriedObjects = std::map<Key, MemoryObject>;

enum class Side : uint8_t { Host, Device };

/// Never null.
inline uint64_t addressOfFunction(ir::FunctionId Id) {
  return uint64_t(Id) + 1;
}

class Memory {
public:
  /// Pointers found in memory lead to objects of space Far.
  Memory(InputLog &Log, unsigned Lanes, Side Owner, ir::Space Far)
      : Log(Log), Lanes(Lanes), OnHost(Owner == Side::Host), Far(Far) {}

  struct Place {
    MemoryObject *Object = nullptr;
    int64_t Offset = 0;

    bool holds(uint64_t Bytes) const {
      // Of any other object of unknown size, this may be the middle.
      if (!Object->Size)
        return Offset >= 0 || Object->Where != ir::Space::Shared;
      return Offset >= 0 && Offset + Bytes <= Object->Size;
    }
  };

  /// The address of the object with this one's name, which is added if new.
  uint64_t addressOf(MemoryObject Object);
  /// An object of one of these names starts as it is given here.
  void startFrom(CarriedObjects &Left) { Carried = &Left; }
  /// Adds to those the objects in global memory that hold signals.
  void leaveSignals();
  bool isCarried(Key Name) const { return Carried && Carried->count(Name); }
  bool has(Key Name) const { return AddressOf.contains(Name); }
  /// The address of a new object, whatever its name.
  uint64_t adopt(MemoryObject Object);
  /// No object if the address is null or wild.
  Place locate(uint64_t Address) const {
    uint64_t Number = (Address ^ (OnHost ? HostBit : 0)) >> ObjectShift;
    if (Number == 0 || Number > Objects.size())
      return {};
    return {Objects[Number - 1].get(),
            int64_t(Address % (2 * OffsetBias) - OffsetBias)};
  }
  // SharedAddresses.cpp
  /// PTX names shared memory by 32 bits: here, the object's number and 20 bits
  /// for the place in the block's window.
  uint64_t toShared(uint64_t Address);
  uint64_t fromShared(uint32_t Address) const;
  /// A matrix descriptor keeps only the place. Null if no object is there.
  uint64_t fromDescriptor(uint64_t Descriptor) const;
  uint64_t fromTensorAddress(uint32_t Address);
  uint64_t columnAllocatedAt(uint64_t Address);

  static bool inSameObject(uint64_t A, uint64_t B) {
    return A >> ObjectShift == B >> ObjectShift;
  }

  /// A free or opaque input; for a pointer, null or an object of its own.
  Cell input(Key Name, InputKind Kind, ir::Type Ty);
  /// What a pointer that the host computed is on the device.
  Cell fromHost(Cell Pointer, uint64_t Distinction);

  /// From now on, each member of the structures there is an array of its own.
  void holdsRecords(Cell Pointer, uint64_t RecordSize);

  Cell load(Place At, unsigned Lane, ir::Type Ty);
  void store(Place At, unsigned Lane, unsigned Bytes, Cell Stored);
  /// Each thread stores its own part of Given, with MoreMarks.
  void storeLanes(Place At, llvm::ArrayRef<uint16_t> Threads, unsigned Bytes,
                  const Value &Given, uint8_t MoreMarks);
  void copy(Place To, Place From, unsigned Lane, uint64_t Bytes);
  void forget(Place At, unsigned Lane, uint64_t Bytes);
  /// Fills the bytes with free data, as if from an array of their own.
  void fillWithData(Place At, uint64_t Bytes);
  /// The bytes from Begin to End of an object that the threads share.
  static void forgetRange(MemoryObject &Object, uint64_t Begin, uint64_t End);
  static void forgetAll(MemoryObject &Object);
  /// Later writes can be told from earlier ones by the result.
  uint32_t beginEra() { return ++Era; }
  /// Forgets what a loop that began then would go on to write: of a local the
  /// same words again, and of any other object all, unless it has written no
  /// more than ForgetMembers forgets.
  void
  forgetWrittenSince(uint64_t Work, uint32_t SinceEra,
                     llvm::function_ref<bool(MemoryObject &)> ForgetMembers);

private:
  // An address is a real number, so that casts and alignment tests just work:
  // the object's number from bit 40 up, and below it an offset that may be
  // negative.
  static constexpr unsigned ObjectShift = 40, SharedShift = 20;
  static constexpr uint64_t OffsetBias = uint64_t(1) << (ObjectShift - 1);
  static constexpr uint64_t HostBit = uint64_t(1) << 62;

  /// The address of something that a free or an opaque pointer leads to.
  uint64_t farAddress(Key Name, InputKind Kind);
  int64_t indexOf(Place At, unsigned Lane) const;
  Word peek(Place At, unsigned Lane) const;
  Word &touch(Place At, unsigned Lane);
  /// The array's input, if it is one.
  InputSet readArray(Key Array);
  Cell unwritten(const Word &Source, Place At, ir::Type Ty);

  InputLog &Log;
  unsigned Lanes;
  uint32_t Era = 0;
  bool OnHost;
  ir::Space Far;
  CarriedObjects *Carried = nullptr;
  std::vector<std::unique_ptr<MemoryObject>> Objects;
  llvm::DenseMap<Key, uint64_t> AddressOf;
  /// The arrays that loaded pointers lead to. An example could not tell them
  /// apart.
  llvm::DenseSet<Key> Nameless;
  /// Of each array that is an input and no table yet, the words that were read.
  llvm::DenseMap<Key, llvm::SmallDenseSet<int64_t>> WordsRead;
  /// Of the arrays of structures.
  llvm::SmallDenseMap<Key, uint64_t, 2> RecordSizes;
  /// The part of the window that objects of a known size have taken.
  uint64_t WindowUsed = 0;
  /// The places that have been given columns of tensor memory.
  llvm::SmallVector<uint64_t, 2> Allocations;
  /// The last guess at an array's elements, which the next lane wants too.
  std::pair<MemoryObject *, ir::Type> Guessed;
  Cell Guess;
};

} // namespace warplint

#endif
