#include "Engine/Reproduce.h"
#include "Exec/HostEnvironment.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

namespace warplint {
using namespace ir;
using llvm::formatv;

namespace {

// The search gives an array no end. So each has room for many elements a
// thread, within what any GPU holds.
constexpr uint64_t BytesPerThread = 256, MinMegabytes = 16, MaxMegabytes = 512;

std::string typeNameOf(const DataShape::Field &Part) {
  constexpr llvm::StringLiteral Names[] = {"void",        "bool",
                                           "signed char", "unsigned char",
                                           "short",       "unsigned short",
                                           "int",         "unsigned",
                                           "long long",   "unsigned long long",
                                           "float",       "double",
                                           "void *"};
  static_assert(std::size(Names) == unsigned(Type::Ptr) + 1);
  return Part.RealClass.empty() ? Names[unsigned(Part.Ty)].str()
                                : Part.RealClass;
}

std::string literalOf(Type Ty, uint64_t Bits) {
  if (isFloat(Ty)) {
    auto Number = llvm::bit_cast<double>(convert(Type::F64, Ty, Bits));
    if (!std::isfinite(Number))
      return std::isnan(Number) ? "NAN" : Number < 0 ? "-INFINITY" : "INFINITY";
    std::string Text;
    llvm::raw_string_ostream(Text)
        << llvm::format(Ty == Type::F32 ? "%.9g" : "%.17g", Number);
    return Text;
  }
  return Ty == Type::U64 && int64_t(Bits) < 0 ? std::to_string(Bits) + "ull"
                                              : std::to_string(int64_t(Bits));
}

bool holdsPointer(const DataShape &Shape) {
  return llvm::any_of(Shape.Fields, [](const DataShape::Field &Part) {
    return Part.Ty == Type::Ptr;
  });
}

/// An array of `float4` is filled like one of `float`.
DataShape simplified(const DataShape &Element) {
  if (Element.Fields.empty())
    return Element;
  const DataShape::Field &First = Element.Fields.front();
  for (auto [Position, Each] : llvm::enumerate(Element.Fields))
    if (Each.Ty == Type::Ptr || typeNameOf(Each) != typeNameOf(First) ||
        Each.Offset != Position * sizeOf(First.Ty))
      return Element;
  return {sizeOf(First.Ty), {First}};
}

class LaunchWriter {
public:
  LaunchWriter(const FindingExplainer &Explainer, const Witness &Run)
      : Source(Explainer.Source), Facts(Explainer.Facts), Run(Run),
        Log(Run.Choices), Store(Log, 1, Side::Device, Space::Global) {}

  Reproducer write() {
    EntrySpelling Entry = Source.spellEntry(Facts.F.Frames[0].Callee);
    if (!Entry.Refusal.empty())
      return {Entry.Refusal};
    if (Run.Source.Route && !runHostCode())
      return {"the host code does not come to its launch again"};

    std::vector<std::string> Addresses;
    for (auto [Position, Shape] : llvm::enumerate(Entry.Parameters))
      Addresses.push_back(
          "&" + writeArgument(Entry.FirstParameter + Position, Shape));
    writeVariables();
    std::string Launch = formatv(
        "  return warplint::launch({0}, {1}, {2}, {3}, {{{4}}{5});\n",
        Entry.Kernel, nameExtent(Run.Setup.Grid), nameExtent(Run.Setup.Block),
        sharedBytes(), llvm::join(Addresses, ", "),
        hasGridBarrier() ? ", /*cooperatively=*/true" : "");

    Reproducer Written;
    Written.Declarations = Entry.Declarations;
    if (HasArrays)
      Written.Statements =
          formatv("  warplint::arrayBytes = size_t({0}) << 20;\n", megabytes());
    Written.Statements += Patterns + Statements + Launch;
    return Written;
  }

private:
  /// The search does not compute the size of the shared memory, so the host
  /// code runs once more with it.
  bool runHostCode() {
    const LaunchRoute &Route = *Run.Source.Route;
    HostProgram &Host = *Route.Host;
    LaunchGoal Goal(Host.Facts, Route.Launch, Facts.F.Frames[0].Callee);
    auto LaunchOn = [&](Machine &Storage,
                        InputLog &Into) -> std::optional<KernelLaunch> {
      HostRun Ran = runHost(Storage, Into, Goal);
      if (Ran.Launches.empty())
        return std::nullopt;
      return Ran
          .Launches[std::min<size_t>(Run.Setup.Round, Ran.Launches.size() - 1)];
    };
    Passed = LaunchOn(Host.Storage, Log);
    if (!Passed || !usesDynamicSharedMemory())
      return Passed.has_value();
    if (!Host.WithSharedSizes)
      Host.WithSharedSizes.emplace(Host.Facts,
                                   sliceWithSharedSizes(Host.Facts));
    InputLog Again(Run.Choices);
    if (auto Sized = LaunchOn(*Host.WithSharedSizes, Again);
        Sized && extentOf(Sized->Block) == Run.Setup.Block)
      Passed->SharedBytes = Sized->SharedBytes;
    return true;
  }

  bool usesDynamicSharedMemory() const {
    return llvm::any_of(Facts.F.Values, [&](const Instr &I) {
      return I.Code == Op::Global &&
             Facts.M.Globals[I.Imm].Where == Space::Shared &&
             !Facts.M.Globals[I.Imm].Size;
    });
  }

  bool hasGridBarrier() const {
    return llvm::any_of(Facts.F.Values, [&](const Instr &I) {
      return I.Code == Op::Collective &&
             Facts.M.Sites[I.Imm].Spans == Site::OfGrid;
    });
  }

  std::string sharedBytes() const {
    if (!usesDynamicSharedMemory())
      return "0";
    if (!Passed || (Passed->SharedBytes.Marks & mark::Opaque))
      return "warplint::allSharedMemory";
    return std::to_string(Passed->SharedBytes.Bits);
  }

  uint64_t megabytes() const {
    double Elements = Run.Setup.threads();
    for (uint32_t Extent : Run.Setup.Grid)
      Elements *= Extent;
    // The sizes may be the extents of one array.
    double Bytes =
        std::max(Elements * BytesPerThread, Product * sizeof(double));
    return uint64_t(
        std::clamp<double>(Bytes / (1 << 20), MinMegabytes, MaxMegabytes));
  }

  /// The value that the kernel's run has for a parameter, or its address.
  Cell argument(unsigned Position) {
    const Parameter &Declared = Facts.Root.Parameters[Position];
    const Argument *Given = Passed && Position < Passed->Arguments->size()
                                ? &(*Passed->Arguments)[Position]
                                : nullptr;
    Key Name = subKey(ParameterKeys, Position);
    if (Declared.AggregateSize) {
      MemoryObject Copy{Passed ? subKey(Name, 0) : Name};
      Copy.Unwritten = Passed ? Background::Opaque : Background::Inputs;
      if (Given && Given->Pointee)
        Copy = *Given->Pointee;
      Copy.Where = Space::Host;
      return {Store.adopt(std::move(Copy)) +
              (Given ? Given->PointeeOffset : 0)};
    }
    if (!Passed)
      return Store.input(Name, InputKind::Free, Declared.Ty);
    if (Declared.Ty == Type::Ptr)
      return Store.fromHost(Given ? Given->Given : Cell{1}, Position);
    if (!Given || Given->Ty == Type::Void)
      return Store.input(subKey(Name, 0), InputKind::Opaque, Declared.Ty);
    return {convert(Declared.Ty, Given->Ty, Given->Given.Bits)};
  }

  std::string writeArgument(unsigned Position, const DataShape &Shape) {
    const Parameter &Declared = Facts.Root.Parameters[Position];
    std::string Name = Declared.Name;
    if (Name.empty() || llvm::StringRef(Name).starts_with("contents") ||
        !Names.insert(Name).second)
      Name = formatv("argument{0}", Position);
    Cell Given = argument(Position);
    if (!Declared.AggregateSize && !Shape.Fields.empty()) {
      const DataShape::Field &Whole = Shape.Fields.front();
      Statements += formatv("  {0}{1}{2} = {3};\n", typeNameOf(Whole),
                            Whole.Ty == Type::Ptr ? "" : " ", Name,
                            valueOf(Whole, Given, Declared.RecordSize));
      return Name;
    }
    Statements += formatv("  warplint::Bytes<{0}> {1};\n",
                          std::max<uint64_t>(Shape.Size, 1), Name);
    for (const DataShape::Field &Part : Shape.Fields) {
      Cell Held =
          Store.load(Store.locate(Given.Bits + Part.Offset), 0, Part.Ty);
      if (Held.Bits || (Part.Ty == Type::Ptr && (Held.Marks & mark::Opaque)))
        Statements += formatv("  {0}.set<{1}>({2}, {3}); // {0}{4}\n", Name,
                              typeNameOf(Part), Part.Offset,
                              valueOf(Part, Held), Part.Path);
    }
    return Name;
  }

  std::string valueOf(const DataShape::Field &Part, Cell Given,
                      uint64_t RecordSize = 0) {
    // No verdict depends on such a number.
    if (!Part.RealClass.empty())
      return "1.0f";
    if (isInteger(Part.Ty) && int64_t(Given.Bits) <= INT32_MAX)
      Product *= double(std::max<int64_t>(Given.Bits, 1));
    if (Part.Ty != Type::Ptr)
      return literalOf(Part.Ty, Given.Bits);
    if (!Part.Pointee || (!Given.Bits && !(Given.Marks & mark::Opaque)))
      return "nullptr";
    Memory::Place At = Store.locate(Given.Bits);
    return array(*Part.Pointee, At.Object ? At.Object->Name : 0, RecordSize) +
           ".upload()";
  }

  std::string array(const DataShape &Declared, Key Name,
                    uint64_t RecordSize = 0) {
    HasArrays = true;
    DataShape Element = RecordSize ? Declared : simplified(Declared);
    std::string Text = formatv("warplint::Array({0})", Element.Size);
    for (const DataShape::Field &Part : Element.Fields)
      if (Part.Ty != Type::Ptr)
        Text += formatv(
            ".fill<{0}>({1}, {2})", typeNameOf(Part), Part.Offset,
            patternOf(RecordSize ? memberOfArray(Name, Part.Offset) : Name));
      else if (Part.Pointee)
        Text += formatv(".point({0}, {1}.upload())", Part.Offset,
                        array(*Part.Pointee, subKey(Name, Part.Offset)));
    return Text;
  }

  std::string patternOf(Key Array) {
    std::string Formula = dataFormula(Run.Choices, Array);
    auto [Entry, IsNew] = PatternNames.try_emplace(Formula);
    if (IsNew) {
      Entry->second = "contents";
      if (PatternNames.size() > 1)
        Entry->second += std::to_string(PatternNames.size());
      Patterns += formatv("  auto {0} = [](long long at, bool real) -> double "
                          "{{ return {1}; };\n",
                          Entry->second, Formula);
    }
    return Entry->second;
  }

  /// Those whose value is known may have it from the host code.
  void writeKnownVariables() {
    constexpr size_t MaxData = 256;
    llvm::SetVector<uint64_t> Known;
    for (const Instr &I : Facts.F.Values)
      if (I.Code == Op::Global &&
          Facts.M.Globals[I.Imm].Initialiser == Global::Known)
        Known.insert(I.Imm);
    for (uint64_t Number : Known) {
      const Global &Variable = Facts.M.Globals[Number];
      std::optional<VariableSpelling> Spelt = Source.spellVariable(Number);
      if (!Spelt || Variable.Data.size() > MaxData ||
          holdsPointer(Spelt->Element))
        continue;
      for (const Global::Datum &Each : Variable.Data)
        Statements += formatv("  warplint::set<{0}>({1}, {2}, {3});\n",
                              typeNameOf({0, Each.Ty}), Spelt->Name,
                              Each.Offset, literalOf(Each.Ty, Each.Bits));
    }
  }

  /// The device's variables that the run took for data, and the pointers that
  /// the host sets. Counters and locks stay zero, as a program starts them.
  void writeVariables() {
    llvm::SetVector<uint64_t> Read;
    for (const Instr &I : Facts.F.Values)
      if (I.Code == Op::Global &&
          Facts.M.Globals[I.Imm].Where == Space::Global &&
          Facts.M.Globals[I.Imm].Initialiser != Global::Known)
        Read.insert(I.Imm);
    for (const Instr &I : Facts.F.Values)
      if (I.Code == Op::Atomic && Facts.F[I.Operands[0]].Code == Op::Global)
        Read.remove(Facts.F[I.Operands[0]].Imm);
    writeKnownVariables();
    for (uint64_t Number : Read)
      if (auto Variable = Source.spellVariable(Number);
          Variable &&
          (Facts.M.Globals[Number].Initialiser == Global::NoInitialiser ||
           holdsPointer(Variable->Element)))
        Statements +=
            formatv("  {0}.copyTo({1});\n",
                    array(Variable->Element, subKey(GlobalKeys, Number)),
                    Variable->Name);
  }

  const SourceView &Source;
  const FunctionFacts &Facts;
  const Witness &Run;
  InputLog Log;
  Memory Store;
  /// Nothing for the default shape.
  std::optional<KernelLaunch> Passed;
  std::string Patterns, Statements;
  llvm::StringMap<std::string> PatternNames;
  llvm::StringSet<> Names;
  /// Of the whole numbers among the arguments.
  double Product = 1;
  bool HasArrays = false;
};

} // namespace

Reproducer reproduce(const FindingExplainer &Explainer, const Witness &Run) {
  assert(!Run.What.isGuessed() && "a guess has no example");
  if (Run.Choices.OpaqueIsLane)
    return {"its example gives each thread other arguments"};
  if (Run.Setup.asksForClusters())
    return {"its launch gives the kernel clusters"};
  return LaunchWriter(Explainer, Run).write();
}

void NeededArchitecture::add(const Module &M, const Function &Kernel) {
  auto Need = [&](unsigned AtLeast, bool Exactly = false) {
    if (std::pair(AtLeast, Exactly) > std::pair(Version, IsSpecific))
      *this = {AtLeast, Exactly};
  };
  constexpr unsigned Hopper = 900, Blackwell = 1000;
  if (M.Signatures[Kernel.Frames[0].Callee].ClusterBlocks[0])
    Need(Hopper);
  for (const Instr &I : Kernel.Values) {
    if (I.Code == Op::Transfer && !I.isTransfer(CopyQueue::Plain))
      Need(Hopper);
    if (I.Code != Op::Collective)
      continue;
    const Site &Call = M.Sites[I.Imm];
    llvm::StringRef Name = Call.Name;
    if (Name.contains("tcgen05"))
      Need(Blackwell, /*Exactly=*/true);
    else if (Name.contains("wgmma") || Name.contains("setmaxnreg"))
      Need(Hopper, /*Exactly=*/true);
    else if (Call.Spans == Site::OfCluster || Name.contains("try_wait") ||
             Name.contains("_tx") || Name.contains("stmatrix") ||
             llvm::is_contained({SiteKind::Elect, SiteKind::ClusterArrive,
                                 SiteKind::ClusterWait, SiteKind::MapShared,
                                 SiteKind::ProxyFence},
                                Call.Kind))
      Need(Hopper);
  }
}

} // namespace warplint
