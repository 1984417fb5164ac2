// The CUDA runtime: its calls succeed, and its queries describe one device.

#include "Frontend/HostCalls.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

// What the occupancy calculator might say. The block is small enough for most
// launch bounds.
constexpr int64_t BlocksPerMultiprocessor = 2, SuggestedBlock = 128;
/// Few enough for a block of any size.
constexpr int64_t RegistersPerThread = 32;
constexpr int64_t PitchAlignment = 512;

/// Of the runtime, the driver and NVIDIA's libraries. Zero is success in all.
static bool isStatus(QualType Ty) {
  const auto *Enumeration = Ty->getAs<EnumType>();
  if (!Enumeration || isUsers(Enumeration->getDecl()))
    return false;
  const EnumDecl *Declared = Enumeration->getDecl();
  StringRef Name =
      nameOf(Declared->getIdentifier() ? cast<NamedDecl>(Declared)
                                       : Declared->getTypedefNameForAnonDecl());
  return (Name.starts_with_insensitive("cu") || Name.starts_with("nccl") ||
          Name.starts_with("nvrtc")) &&
         (Name.contains("Status") || Name.contains_insensitive("result") ||
          Name.starts_with("cudaError")) &&
         !Name.contains("Capture") && !Name.contains("Update");
}

Lowering::MaybeLowered Lowering::HostCalls::runtimeCall() {
  if (!Call.Callee || isUsers(Call.Callee) || Call.Object)
    return std::nullopt;
  QualType Returned = Call.Callee->getReturnType();
  if (const RecordDecl *Class =
          Returned->isPointerType()
              ? Returned->getPointeeType()->getAsRecordDecl()
              : nullptr;
      nameOf(Class) == "cudaDeviceProp" && Class->getDefinition()) {
    ValueId Place = B.slot(0);
    fillDeviceProperties(Place, Class);
    return Place;
  }
  // PyTorch's, which asks the device.
  if (Call.Name == "warp_size" && Given.empty())
    return B.constant(ir::Type::I32, ir::WarpSize);
  if (!isStatus(Returned) || ir::findBuiltin(Call.Name))
    return std::nullopt;
  if (!query() && !describeDevice() && !addKernelNode())
    Outer.unknownCall(Call);
  return B.constant(Layout.scalarOf(Returned), 0);
}

/// Of an RTX 5090, a B200, an H100 or an A100.
static unsigned multiprocessorsOf(unsigned Architecture) {
  return Architecture >= 1200   ? 170
         : Architecture >= 1000 ? 148
         : Architecture >= 900  ? 132
                                : 108;
}

/// In bytes, as the toolkit's occupancy calculator has it.
static unsigned sharedMemoryOf(unsigned Architecture) {
  unsigned Kilobytes = Architecture >= 1200                         ? 100
                       : Architecture >= 900                        ? 228
                       : Architecture == 800 || Architecture == 870 ? 164
                       : Architecture > 800                         ? 100
                       : Architecture == 750                        ? 64
                                                                    : 96;
  return Kilobytes * 1024;
}

/// The properties that differ between architectures.
static std::optional<unsigned> propertyOf(unsigned Architecture,
                                          StringRef Name) {
  unsigned Shared = sharedMemoryOf(Architecture);
  // From Ampere on, the system keeps some for each block.
  unsigned OfBlock = Architecture >= 800 ? Shared - 1024 : Shared;
  return llvm::StringSwitch<std::optional<unsigned>>(Name)
      .CaseLower("major", Architecture / 100)
      .CaseLower("minor", Architecture / 10 % 10)
      .CaseLower("multiProcessorCount", multiprocessorsOf(Architecture))
      .CaseLower("sharedMemPerMultiprocessor", Shared)
      .CaseLower("maxSharedMemoryPerMultiprocessor", Shared)
      .CaseLower("sharedMemPerBlockOptin", OfBlock)
      .CaseLower("maxSharedMemoryPerBlockOptin", OfBlock)
      .Default(std::nullopt);
}

ir::ValueId Lowering::deviceProperty(StringRef Name) {
  Name.consume_front("cudaDevAttr");
  Name.consume_front("ComputeCapability");
  if (!Unit.M.Architecture || !propertyOf(Unit.M.Architecture, Name)) {
    std::optional<int64_t> Known = ir::findDeviceProperty(Name);
    return Known ? B.constant(ir::Type::I32, *Known) : None;
  }
  // The device is of the pass's own architecture, or else of a later one. All
  // queries share the guesses that say which.
  ValueId Chosen = B.slot(0);
  BlockId Join = B.newBlock();
  for (unsigned Each : {Unit.M.Architecture, 900u, 1000u, 1200u}) {
    if (Each < Unit.M.Architecture)
      continue;
    B.store(Chosen,
            B.constant(ir::Type::I32, propertyOf(Each, Name).value_or(0)));
    BlockId Later = B.newBlock();
    B.branch(opaque(ir::Type::Bool, {}, uint64_t(Each) << 48), Join, Later);
    B.enter(Later);
  }
  B.enter(Join);
  return B.load(ir::Type::I32, Chosen);
}

/// The calls that write one or two plain results, or nothing that host code can
/// see. A kernel that they are given is not launched, and so not evaluated.
bool Lowering::HostCalls::query() {
  StringRef Name = Call.Name;
  auto Answer = [&](unsigned Position, ValueId Value) {
    B.store(Outer.value(Given[Position], ir::Type::Ptr), Value);
  };
  auto Number = [&](int64_t Value) { return B.constant(ir::Type::I32, Value); };
  if (Given.empty() || Name.starts_with("cudaFuncSet") ||
      Name.starts_with("cudaFree"))
    return true;
  if (llvm::is_contained({"cudaMalloc", "cudaMallocManaged", "cudaMallocHost",
                          "cudaHostAlloc", "cudaMallocAsync"},
                         Name)) {
    for (const Expr *Each : Given.drop_front())
      Outer.discard(Each);
    Answer(0, Name.contains("Host") ? B.slot(0) : unknown(ir::Type::Ptr));
  } else if (Name == "cudaMallocPitch" && Given.size() == 4) {
    ValueId Padded =
        B.arithmetic(Op::Add, Outer.value(Given[2], ir::Type::U64),
                     B.constant(ir::Type::U64, PitchAlignment - 1));
    Answer(0, unknown(ir::Type::Ptr));
    Answer(1, B.arithmetic(Op::And, Padded,
                           B.constant(ir::Type::U64, -PitchAlignment)));
  } else if (Name == "cudaGetDevice" || Name == "cudaGetDeviceCount") {
    Answer(0, unknown(ir::Type::I32));
  } else if (Name.starts_with("cudaOccupancyMaxActiveBlocks")) {
    Answer(0, Number(BlocksPerMultiprocessor));
  } else if (Name.starts_with("cudaOccupancyMaxPotentialBlockSize") &&
             Given.size() >= 3) {
    ValueId Block = Number(SuggestedBlock);
    if (Given.size() >= 5) {
      ValueId Limit = Outer.value(Given[4], ir::Type::I32);
      Block = select(Limit, B.arithmetic(Op::Min, Block, Limit), Block);
    }
    Answer(0,
           Number(BlocksPerMultiprocessor *
                  ir::findDeviceProperty("multiProcessorCount").value_or(1)));
    Answer(1, Block);
  } else if (Name.starts_with("cudaOccupancy")) {
    Answer(0, unknown(Name.contains("SMem") ? ir::Type::U64 : ir::Type::I32));
  } else if (Name == "cudaDeviceGetAttribute" && Given.size() == 3) {
    const auto *Attribute =
        dyn_cast<DeclRefExpr>(Given[1]->IgnoreParenImpCasts());
    ValueId Known =
        Outer.deviceProperty(Attribute ? nameOf(Attribute->getDecl()) : "");
    Answer(0, Known != None ? Known : unknown(ir::Type::I32));
  } else {
    return false;
  }
  return true;
}

bool Lowering::HostCalls::describeDevice() {
  QualType Pointee = Outer.typeOf(Given[0])->getPointeeType();
  const RecordDecl *Class =
      Pointee.isNull() ? nullptr : Pointee->getAsRecordDecl();
  bool IsOfKernel = Call.Name == "cudaFuncGetAttributes";
  if (!Class || !Class->getDefinition() ||
      !(IsOfKernel || Call.Name.starts_with("cudaGetDeviceProperties")))
    return false;
  ValueId Place = Outer.value(Given[0], ir::Type::Ptr);
  Outer.overwrite(Place, Pointee, {}, B.Loc);
  if (IsOfKernel)
    setField(Place, Class, "numRegs", RegistersPerThread);
  else
    fillDeviceProperties(Place, Class);
  return true;
}

static const FieldDecl *fieldNamed(const RecordDecl *Class, StringRef Name) {
  for (const FieldDecl *Field : Class->getDefinition()->fields())
    if (nameOf(Field) == Name)
      return Field;
  return nullptr;
}

/// A graph's node takes a copy of its arguments, so it is launched in effect
/// where it is made.
bool Lowering::HostCalls::addKernelNode() {
  QualType Pointee =
      Outer.typeOf(Given.back()->IgnoreParenImpCasts())->getPointeeType();
  const RecordDecl *Class =
      Pointee.isNull() ? nullptr : Pointee->getAsRecordDecl();
  if (nameOf(Class) != "cudaKernelNodeParams" || !Class->getDefinition() ||
      Call.Name.contains("Get"))
    return false;
  llvm::SmallVector<const FieldDecl *> Fields;
  for (StringRef Name :
       {"func", "gridDim", "blockDim", "sharedMemBytes", "kernelParams"})
    Fields.push_back(fieldNamed(Class, Name));
  if (llvm::is_contained(Fields, nullptr))
    return false;
  if (Call.Name.contains("Add"))
    B.store(Outer.value(Given[0], ir::Type::Ptr), unknown(ir::Type::Ptr));
  ValueId Node = Outer.value(Given.back(), ir::Type::Ptr);
  auto PlaceOf = [&](unsigned At) {
    return B.offset(Node, Layout.offsetOf(Fields[At]));
  };
  llvm::SmallVector<ValueId> Operands{B.load(ir::Type::Ptr, PlaceOf(0))};
  Outer.addExtent(PlaceOf(1), Operands);
  Outer.addExtent(PlaceOf(2), Operands);
  Operands.push_back(B.load(ir::Type::U32, PlaceOf(3)));
  Outer.addCluster(ir::None, Operands);
  Operands.push_back(B.load(ir::Type::Ptr, PlaceOf(4)));
  B.emit(Op::Launch, ir::Type::Void, Operands, LaunchWithAddresses);
  return true;
}

void Lowering::HostCalls::setField(ValueId Place, const RecordDecl *Class,
                                   StringRef Name, ArrayRef<int64_t> Numbers) {
  if (const FieldDecl *Field = fieldNamed(Class, Name))
    for (auto [At, Number] : llvm::enumerate(Numbers))
      B.store(B.offset(Place, Layout.offsetOf(Field) + 4 * At),
              B.constant(ir::Type::I32, Number));
}

/// The plain numbers are known wherever their fields are read.
void Lowering::HostCalls::fillDeviceProperties(ValueId Place,
                                               const RecordDecl *Class) {
  setField(Place, Class, "maxThreadsDim", {1024, 1024, 64});
  setField(Place, Class, "maxGridSize", {INT32_MAX, UINT16_MAX, UINT16_MAX});
}

} // namespace warplint
