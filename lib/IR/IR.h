// The lane IR: what one thread does, as an SSA graph over numbers, pointers and
// opaque values.
//
// Blocks stand in source order, so a loop is a run of blocks and every edge but
// a loop's back edge points forward. Always running the earliest block at which
// lanes wait therefore rejoins them exactly where the source does.

#ifndef WARPLINT_IR_IR_H
#define WARPLINT_IR_IR_H

#include "IR/LaneMask.h"
#include "IR/Primitives.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace warplint::ir {

using ValueId = uint32_t;
using BlockId = uint32_t;
using FunctionId = uint32_t;
using FrameId = uint32_t;
constexpr uint32_t None = UINT32_MAX;

/// Whether a warp can be cut into segments of this many lanes.
inline bool dividesWarp(uint64_t Width) {
  return Width && WarpSize % Width == 0;
}

/// A source position that only the front end can read.
using SourceRef = uint32_t;

/// A value is kept in 64 bits: integers extended by their sign, floats as bits.
enum class Type : uint8_t {
  Void,
  Bool,
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  F32,
  F64,
  Ptr,
};

enum class Op : uint8_t {
  // These are floating: they stand in no block, and have one value throughout.
  Const,
  Undef,
  Param,    ///< Imm: the position.
  Special,  ///< Imm: a Special.
  Slot,     ///< The address of local Imm.
  Global,   ///< The address of global Imm.
  Function, ///< The address of function Imm.

  // Arithmetic.
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  And,
  Or,
  Xor,
  Shl,
  Shr,
  Min,
  Max,
  Eq,
  Ne,
  Lt,
  Le,
  /// A pointer plus bytes. Imm: the most that its row or member allows, or 0.
  Offset,
  Convert,
  Bitcast,
  Math, ///< Imm: a MathFunction.

  Phi,    ///< One operand a predecessor. Imm: the slot it came from.
  Opaque, ///< An unknown function of the operands. Imm tells functions apart.
  Free,   ///< A number from outside the program. Equal Imm, if not 0, and
          ///< operands give the same number.
  Load,   ///< Imm, if not 0: the number to try first, should it read an input.

  // These have effects.
  Store,      ///< Address, value.
  Copy,       ///< Target, source. Imm: bytes.
  Zero,       ///< Address. Imm: bytes.
  Clobber,    ///< Address. Imm: bytes now unknown, or 0 for the whole object.
  Atomic,     ///< Address, value, comparand. Imm: an AtomicFunction.
  Scratch,    ///< Temporary storage, the bytes of a thread. Imm: a ScratchUse.
  Transfer,   ///< An asynchronous copy: its shared side, bytes. Imm: CopyQueue.
  Fence,      ///< A memory fence.
  Call,       ///< Imm: the callee.
  External,   ///< A call that was not lowered. Imm as for Opaque.
  Collective, ///< See CollectiveOperand. Imm: the site.
  Launch,     ///< See LaunchOperand.

  // Terminators.
  Jump,
  Branch, ///< To the first successor if true. Imm: the condition's last token.
  Return,
  Exit, ///< A kernel's `return`, which has no edge to any join.
  Trap,
};

constexpr bool isComparison(Op Code) {
  return Code == Op::Eq || Code == Op::Ne || Code == Op::Lt || Code == Op::Le;
}

/// The groups into which the operations fall.
enum class OpClass {
  Floating,
  Arithmetic,
  OtherValue,
  Write,
  OtherEffect,
  Terminator
};

constexpr OpClass classOf(Op Code) {
  switch (Code) {
  case Op::Const:
  case Op::Undef:
  case Op::Param:
  case Op::Special:
  case Op::Slot:
  case Op::Global:
  case Op::Function:
    return OpClass::Floating;
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Div:
  case Op::Rem:
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::Shl:
  case Op::Shr:
  case Op::Min:
  case Op::Max:
  case Op::Eq:
  case Op::Ne:
  case Op::Lt:
  case Op::Le:
  case Op::Offset:
  case Op::Convert:
  case Op::Bitcast:
  case Op::Math:
    return OpClass::Arithmetic;
  case Op::Phi:
  case Op::Opaque:
  case Op::Free:
  case Op::Load:
    return OpClass::OtherValue;
  case Op::Store:
  case Op::Copy:
  case Op::Zero:
  case Op::Clobber:
  case Op::Atomic:
  case Op::Scratch:
  case Op::Transfer:
    return OpClass::Write;
  case Op::Fence:
  case Op::Call:
  case Op::External:
  case Op::Collective:
  case Op::Launch:
    return OpClass::OtherEffect;
  case Op::Jump:
  case Op::Branch:
  case Op::Return:
  case Op::Exit:
  case Op::Trap:
    return OpClass::Terminator;
  }
  llvm_unreachable("unknown operation");
}

enum CollectiveOperand { MaskOperand, ValueOperand, LaneOperand, WidthOperand };
constexpr unsigned CollectiveOperandCount = 4;
/// What the same operands are to a step of a protocol. See SiteKind.
constexpr CollectiveOperand ObjectOperand = ValueOperand,
                            NumberOperand = LaneOperand,
                            AmountOperand = WidthOperand;
enum LaunchOperand {
  KernelOperand = 0,
  GridOperands = 1,
  BlockOperands = 4,
  /// The bytes of dynamic shared memory. No verdict depends on them.
  SharedOperand = 7,
  /// The extent of its clusters, or zeros if the launch does not tell.
  ClusterOperands = 8,
  ArgumentOperands = 11,
};

enum InstrFlag : uint8_t {
  /// Load: each read may see another value. Store: it is never put off.
  Volatile = 1,
  /// Offset: a subscript whose element is accessed, so none past the end.
  ToElement = 1,
  /// Opaque, External: may differ between lanes that pass the same operands.
  Varying = 2,
  /// Load: it only tells where a followed value goes, and is never computed.
  OnlyFollowed = 2,
  /// External: may hold a barrier.
  MaySynchronise = 4,
  /// Branch: one comparison of a `switch`.
  SwitchCase = 8,
  /// Offset: picks a row, which goes on as a pointer to its first element.
  ToRow = 8,
  /// Branch: the test of a loop.
  LoopTest = 16,
  /// Offset: indexes a member, and other members lie past its end.
  InMember = 16,
  /// Arithmetic: stands for an operation that wraps around.
  Wraps = 32,
  /// Load, Store: stands for what an unknown call may do, and so races with
  /// nothing. Special: only a library reads it. Call: it is not inlined.
  Presumed = 64,
  /// Atomic, Fence: it holds within the block only.
  BlockScoped = 128,
  /// External: it may synchronise its warp, and no other.
  WarpScoped = 128,
  /// Copy, Transfer: what it does in other blocks' memory is not judged.
  ReachesPeers = 128,
  /// Transfer: each warp of the warpgroup reads this, and not only the first.
  ByEveryWarp = 2,
};

/// Who touches a library's temporary storage. The threads of one call never
/// race with each other, unless each warp makes a call of its own.
enum class ScratchUse : uint8_t {
  EveryWarp,
  FirstThread,
  /// Each warp keeps to a part of its own.
  OwnPart,
  EachWarpAlone,
};

/// What tells that an asynchronous copy or matrix product is complete.
enum class CopyQueue : uint8_t {
  /// `cp.async` into shared memory: its thread's groups, or an mbarrier.
  Plain,
  /// A bulk copy out of shared memory: its thread's bulk groups.
  BulkStores,
  /// A bulk copy into shared memory: the mbarrier that it names.
  BulkLoads,
  /// What `wgmma` reads: its warpgroup's groups of products.
  WarpGroupOperands,
  /// What `tcgen05` reads, and writes to tensor memory: the mbarrier of any
  /// later commit.
  TensorOperands,
  TensorResults,
};
constexpr unsigned NumCopyQueues = 6;

/// The name of an External that takes a library's lock.
constexpr uint64_t UnseenLock = 2;

struct Instr {
  Op Code = Op::Undef;
  Type Ty = Type::Void;
  uint8_t Flags = 0;
  FrameId Frame = 0;
  SourceRef Loc = 0;
  uint64_t Imm = 0;
  llvm::SmallVector<ValueId, 4> Operands;

  bool isFloating() const { return classOf(Code) == OpClass::Floating; }
  bool isArithmetic() const { return classOf(Code) == OpClass::Arithmetic; }
  bool isComparison() const { return ir::isComparison(Code); }
  bool isTerminator() const { return classOf(Code) == OpClass::Terminator; }
  /// Whether it writes through its first operand.
  bool writesMemory() const { return classOf(Code) == OpClass::Write; }
  bool accessesMemory() const { return Code == Op::Load || writesMemory(); }
  /// What it reads through.
  ValueId sourceAddress() const { return Operands[Code == Op::Copy]; }
  bool hasEffect() const {
    return writesMemory() || classOf(Code) == OpClass::OtherEffect ||
           isTerminator();
  }
  bool isTransfer(CopyQueue Queue) const {
    return Code == Op::Transfer && CopyQueue(Imm) == Queue;
  }
  bool isProduct() const {
    return Code == Op::Transfer &&
           CopyQueue(Imm) >= CopyQueue::WarpGroupOperands;
  }
  /// It counts among the writes, but only reads.
  bool isOutwardTransfer() const {
    return isTransfer(CopyQueue::BulkStores) ||
           (isProduct() && !isTransfer(CopyQueue::TensorResults));
  }
  bool has(InstrFlag Flag) const { return Flags & Flag; }
};

struct Block {
  /// Phis first, one terminator last.
  std::vector<ValueId> Body;
  llvm::SmallVector<BlockId, 2> Preds, Succs;
};

/// A source edit that a check may offer: Length bytes at Begin become Text.
struct Edit {
  SourceRef Begin = 0;
  unsigned Length = 0;
  std::string Text;
};

struct Slot {
  enum Role : uint8_t { Plain, PointerVariable, PointerSelect };
  uint64_t Size = 0;
  Role Use = Plain;
  FrameId Frame = 0;
  SourceRef Loc = 0;
  /// For a select, Module::Fixes has the edits that select the value instead.
  uint32_t Fix = None;
};

/// One inlined call. Frame 0 is the function itself.
struct Frame {
  FrameId Parent = None;
  FunctionId Callee = None;
  SourceRef CallLoc = 0;
};

struct Function {
  std::vector<Instr> Values;
  /// The entry is first and has no predecessor. A Return, if any, is last.
  std::vector<Block> Blocks;
  std::vector<Slot> Slots;
  std::vector<Frame> Frames;

  const Instr &operator[](ValueId Id) const { return Values[Id]; }
  Instr &operator[](ValueId Id) { return Values[Id]; }

  ValueId add(Instr New) {
    Values.push_back(std::move(New));
    return Values.size() - 1;
  }
  ValueId floating(Op Code, Type Ty, uint64_t Imm = 0) {
    return add({Code, Ty, 0, 0, 0, Imm, {}});
  }
  const Instr &terminator(BlockId Id) const {
    return Values[Blocks[Id].Body.back()];
  }
  std::optional<uint64_t> constant(ValueId Id) const {
    if (Values[Id].Code == Op::Const)
      return Values[Id].Imm;
    return std::nullopt;
  }
  std::optional<LaneMask> constantMask(ValueId Id) const {
    if (Values[Id].Code == Op::Const)
      return LaneMask(Values[Id].Imm);
    return std::nullopt;
  }
  bool hasFullMask(const Instr &Collective) const {
    assert(Collective.Code == Op::Collective && "only a collective has a mask");
    return constantMask(Collective.Operands[MaskOperand]) == LaneMask::all();
  }
  /// The value before any conversions.
  ValueId stripConversions(ValueId Id) const {
    while (Values[Id].Code == Op::Convert || Values[Id].Code == Op::Bitcast)
      Id = Values[Id].Operands[0];
    return Id;
  }
  /// Calls Visit(Id, Instr, BlockId) in layout order.
  template <class Visitor> void forEachInstr(Visitor Visit) const {
    for (BlockId Where = 0; Where < Blocks.size(); ++Where)
      for (ValueId Id : Blocks[Where].Body)
        Visit(Id, Values[Id], Where);
  }
};

struct Parameter {
  std::string Name;
  Type Ty = Type::Void;
  /// Not 0 for a class passed by value, which arrives as a pointer to a copy.
  uint64_t AggregateSize = 0;
  /// A value parameter of a template that has no instantiation.
  bool FromTemplate = false;
  std::optional<uint64_t> Default;
  /// An object whose class keeps others from choosing its members.
  bool HasInvariant = false;
  /// Of a kernel's pointer to structures whose members differ in meaning: the
  /// size of one.
  uint64_t RecordSize = 0;
};

/// A template that nothing instantiates is tried with a few guesses at its
/// arguments. Each has a bit.
using GuessSet = uint64_t;

/// What is known of a function without lowering it.
struct Signature {
  std::string Name;
  /// The same for all instantiations of one template.
  SourceRef PatternLoc = 0;
  bool IsKernel = false;
  /// A template as it is written.
  bool IsPattern = false;
  /// Those that led to this instantiation, unless the source asks for it.
  GuessSet Guesses = 0;
  /// Some of its body did not parse. Known once it is lowered.
  bool HasErrors = false;
  /// From __launch_bounds__, or 0.
  unsigned MaxThreads = 0;
  /// From __block_size__, or zeros. It overrides the launch.
  unsigned BlockThreads[3] = {0, 0, 0};
  /// From __cluster_dims__, or zeros.
  unsigned ClusterBlocks[3] = {0, 0, 0};
  std::vector<Parameter> Parameters;
};

enum class Space : uint8_t { Local, Shared, Global, Host };

/// Whether the access reads or writes the tensor cores' own memory.
inline bool isInTensorMemory(const Function &F, const Instr &Access) {
  const Instr &Place = F[Access.sourceAddress()];
  return Place.Code == Op::Math &&
         MathFunction(Place.Imm) == MathFunction::FromTensorAddress;
}

struct Global {
  struct Datum {
    uint64_t Offset;
    Type Ty;
    uint64_t Bits;
  };
  std::string Name;
  Space Where = Space::Global;
  /// 0 if unknown.
  uint64_t Size = 0;
  /// It stands for all `extern __shared__` arrays.
  bool IsDynamic = false;
  /// Of an array: the size of an element, for each dimension.
  llvm::SmallVector<uint64_t, 2> Strides;
  enum { NoInitialiser, Known, Unknown } Initialiser = NoInitialiser;
  /// Of a Known initialiser. The other bytes are zero.
  std::vector<Datum> Data;
  /// A number that some kernel changes, and so may hand on to another.
  bool IsSetByKernels = false;
};

/// A call of a primitive, in one instantiation.
struct Site {
  const Primitive *Row = nullptr;
  SiteKind Kind = SiteKind::Fence;
  std::string Name;
  /// The block size that a CUB class was instantiated for, or 0.
  unsigned BlockThreads[3] = {0, 0, 0};
  /// A grid's or a cluster's barrier orders blocks too.
  enum Extent : uint8_t { OfBlock, OfCluster, OfGrid } Spans = OfBlock;
  /// Whose values a library's scan or reduction combines, if the executor is to
  /// compute it.
  enum Addends : uint8_t {
    NoThreads,
    EarlierThreads,
    /// What the other threads get is not defined.
    AllForFirstThread,
    AllThreads
  } Adds = NoThreads;
  Op CombinesBy = Op::Add;
  /// Otherwise threads may meet at different calls of a block barrier.
  bool IsAligned = true;
  /// It orders no memory, though others of its kind do: a relaxed arrival or
  /// wait, or a library's scan or reduction that is made of shuffles.
  bool IsRelaxed = false;
  /// It may act on an mbarrier in another block of the cluster.
  bool MayReachPeers = false;
  /// Module::Fixes has the edits that give a legacy call the full mask.
  uint32_t Fix = None;

  unsigned threads() const {
    return BlockThreads[0] * BlockThreads[1] * BlockThreads[2];
  }
  /// Whether it is an arrival that awaits matrix products, and not copies.
  bool awaitsProducts() const { return Row->Spelling == "tcgen05.commit"; }
};

struct Module {
  std::deque<Signature> Signatures;
  std::deque<Global> Globals;
  std::deque<Site> Sites;
  std::vector<std::vector<Edit>> Fixes;
  /// As in __CUDA_ARCH__; 0 in a host pass.
  unsigned Architecture = 0;
};

} // namespace warplint::ir

#endif
