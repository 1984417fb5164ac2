#include "Checks/Explainer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace warplint {
using namespace ir;
using llvm::Twine;

static std::string nameMembers(const ThreadSet &Lanes, llvm::StringRef Unit) {
  constexpr size_t MaxRuns = 4;
  std::vector<std::string> Runs;
  unsigned Count = 0;
  for (unsigned First = 0; First < MaxBlockThreads; ++First) {
    if (!Lanes.has(First))
      continue;
    unsigned Last = First;
    while (Last + 1 < MaxBlockThreads && Lanes.has(Last + 1))
      ++Last;
    Runs.push_back(std::to_string(First) +
                   (Last > First ? "-" + std::to_string(Last) : ""));
    Count += Last - First + 1;
    First = Last;
  }
  if (Runs.size() > MaxRuns + 1) {
    Runs.resize(MaxRuns);
    Runs.emplace_back("...");
  }
  return (Unit + (Count == 1 ? " " : "s ") + llvm::join(Runs, ", ")).str();
}

std::string nameThreads(const ThreadSet &Threads) {
  return nameMembers(Threads, "thread");
}

std::string nameLanes(LaneMask Lanes) {
  return nameMembers(ThreadSet::ofWarp(0, Lanes), "lane");
}

std::string nameLaneOf(const ThreadId &Who) {
  return nameLanes(LaneMask::only(Who.Thread % WarpSize));
}

std::string nameMask(LaneMask Mask) {
  return llvm::formatv("{0:x8}", Mask.bits()).str();
}

std::string nameIndex(Dim3 Index) {
  std::string X = std::to_string(Index[0]);
  if (!Index[1] && !Index[2])
    return X;
  return "(" + X + ", " + std::to_string(Index[1]) + ", " +
         std::to_string(Index[2]) + ")";
}

std::string suggestAssertion(const Witness &Run) {
  if (Run.What.isGuessed())
    return "";
  const Example &Setup = Run.Setup;
  std::string Ragged;
  for (const auto &[Name, Number] : Setup.Arguments)
    if (Number % WarpSize != 0 && !std::exchange(Ragged, Name).empty())
      return "";
  return Ragged.empty() || Setup.Data
             ? ""
             : ", or assert '" + Ragged + " % 32 == 0'";
}

const Signature &FindingExplainer::signatureOf(FrameId Frame) const {
  return Facts.M.Signatures[Facts.F.Frames[Frame].Callee];
}

llvm::SmallVector<FindingExplainer::Step>
FindingExplainer::pathTo(ValueId Id) const {
  llvm::SmallVector<Step> Path;
  for (Step At{Facts.F[Id].Frame, Facts.F[Id].Loc}; At.Frame != None;
       At = {Facts.F.Frames[At.Frame].Parent, Facts.F.Frames[At.Frame].CallLoc})
    if (!Path.empty() || At.Frame == 0 || Source.isUserCode(At.Loc))
      Path.push_back(At);
  std::reverse(Path.begin(), Path.end());
  return Path;
}

size_t FindingExplainer::anchorDepth(llvm::ArrayRef<Step> Path,
                                     ValueId Parting) const {
  if (Parting == None)
    return Path.size() - 1;
  llvm::SmallVector<Step> Other = pathTo(Parting);
  size_t Depth = 0;
  while (Depth + 1 < std::min(Path.size(), Other.size()) &&
         Path[Depth + 1].Frame == Other[Depth + 1].Frame)
    ++Depth;
  while (Depth > 0 && !Source.isUserCode(Path[Depth].Loc))
    --Depth;
  return Depth;
}

SourceRef FindingExplainer::userLoc(ValueId Id) const {
  return pathTo(Id).back().Loc;
}

SourceRef FindingExplainer::functionOf(ValueId Id) const {
  return signatureOf(pathTo(Id).back().Frame).PatternLoc;
}

SourceRef FindingExplainer::anchorOf(ValueId Site, ValueId Parting) const {
  llvm::SmallVector<Step> Path = pathTo(Site);
  return Path[anchorDepth(Path, Parting)].Loc;
}

Draft FindingExplainer::start(CheckId Id, ValueId Site, const Twine &Message,
                              ValueId Parting) const {
  llvm::SmallVector<Step> Path = pathTo(Site);
  Step Anchor = Path[anchorDepth(Path, Parting)];
  Draft Warning{Id, Site, {userLoc(Parting == None ? Site : Parting), 0}, {}};
  Warning.Text.Check = checkName(Id);
  Warning.Text.Where = Source.locate(Anchor.Loc);
  Warning.Text.Message = Message.str();
  Warning.Text.Function = signatureOf(Anchor.Frame).Name;
  Warning.Text.Scope = Source.scopeOf(Facts.F.Frames[Anchor.Frame].Callee);
  if (Facts.F[Site].Code == Op::Collective)
    Warning.Text.Primitive = Facts.siteOf(Site).Name;
  return Warning;
}

void FindingExplainer::note(Draft &To, ValueId At, const Twine &Message) const {
  noteAt(To, userLoc(At), Message);
}

void FindingExplainer::noteAt(Draft &To, SourceRef Where,
                              const Twine &Message) const {
  To.Text.Notes.push_back({Source.locate(Where), Message.str()});
}

std::string FindingExplainer::condition(ValueId Branch) const {
  std::string Text = Source.quote(Facts.F[Branch].Loc, Facts.F[Branch].Imm);
  return Text.empty() ? "the condition" : "'" + Text + "'";
}

std::string FindingExplainer::siteName(ValueId Collective) const {
  return "'" + Facts.siteOf(Collective).Name + "'";
}

void FindingExplainer::noteParting(Draft &To, const LaneSnapshot &Lanes) const {
  if (Lanes.Parting == None)
    return;
  bool InBlock = !isWarpSite(Facts.siteOf(Lanes.Site).Kind) ||
                 Lanes.Culprits.warp(Lanes.Warp).isAll();
  std::string Who = InBlock ? nameThreads(Lanes.Parted)
                            : nameLanes(Lanes.Parted.warp(Lanes.Warp));
  const char *How = Facts.F[Lanes.Parting].has(SwitchCase)
                        ? " picks another case in "
                    : Lanes.CulpritsTookIt ? " is true in "
                                           : " is false in ";
  note(To, Lanes.Parting,
       Twine(InBlock ? "threads" : "lanes") +
           " part here: " + condition(Lanes.Parting) + How + Who);
}

void FindingExplainer::noteCalls(Draft &To, ValueId Parting) const {
  llvm::SmallVector<Step> Path = pathTo(To.Site);
  size_t Anchor = anchorDepth(Path, Parting);
  constexpr size_t MaxNotes = 8;
  for (size_t Depth = Anchor + 1; Depth < Path.size(); ++Depth) {
    bool IsLast = Depth + 1 == Path.size();
    if (!IsLast && Depth > Anchor + MaxNotes)
      continue;
    To.Text.Notes.push_back(
        {Source.locate(Path[Depth].Loc),
         "'" + signatureOf(Path[Depth].Frame).Name + "' calls " +
             (IsLast ? siteName(To.Site)
                     : "'" + signatureOf(Path[Depth + 1].Frame).Name + "'") +
             " here"});
  }
  if (Anchor > 0)
    To.Text.Notes.push_back(
        {Source.locate(Path[0].Loc),
         "reached from '" + Facts.Root.Name + "' through this call"});
}

void FindingExplainer::noteEntryCall(Draft &To, ValueId Access,
                                     const Twine &Who) const {
  if (llvm::SmallVector<Step> Path = pathTo(Access); Path.size() > 1)
    To.Text.Notes.push_back(
        {Source.locate(Path[0].Loc),
         (Who + " comes from '" + Facts.Root.Name + "' through this call")
             .str()});
}

void FindingExplainer::noteExample(Draft &To, const Witness &Run,
                                   const Twine &Detail) const {
  // The inputs of a guessed run need not lead here at all.
  if (Run.What.isGuessed())
    return note(To, To.Site,
                Twine(Facts.F[To.Site].Code == Op::Collective
                          ? "if this call"
                          : "if this access") +
                    " is reached" + Detail);
  To.Example = &Run;
  const Example &Setup = Run.Setup;
  bool HasLaunch = Setup.LaunchLoc && Source.isUserCode(Setup.LaunchLoc);
  std::string Inputs = Setup.describe(Facts.Root);
  for (auto [At, Each] : llvm::enumerate(Setup.Filled)) {
    const auto &[Read, Contents] = Each;
    Location Where = Source.locate(userLoc(Read));
    Inputs += (At ? " and " : ", but ") + Contents + " in " +
              arrayName(Facts.F[Read].sourceAddress(),
                        llvm::formatv("the array that is read at {0}:{1}",
                                      Where.Line, Where.Column)
                            .str());
  }
  To.Text.Notes.push_back(
      {Source.locate(HasLaunch ? Setup.LaunchLoc : Facts.Root.PatternLoc),
       "for example with " + Inputs + Detail.str()});
}

void FindingExplainer::noteLanes(Draft &To, const Witness &Run) const {
  const LaneSnapshot &Lanes = Run.What.Lanes;
  if (!Lanes.Callers.any())
    return noteExample(To, Run, "");
  LanePicture Picture{{}, Lanes.Sources};
  for (unsigned Lane = 0; Lane < WarpSize; ++Lane) {
    unsigned Thread = Lanes.Warp * WarpSize + Lane;
    Picture.Lanes += Thread >= Run.Setup.threads() ? LanePicture::Absent
                     : Lanes.Callers.has(Thread)   ? LanePicture::Calls
                     : Lanes.Exited.has(Thread)    ? LanePicture::Exited
                                                   : LanePicture::Skips;
  }
  std::string OfBlock;
  if (Lanes.Block != Dim3{})
    OfBlock = " of block " + nameIndex(Lanes.Block);
  noteExample(To, Run,
              ", in warp " + Twine(Lanes.Warp) + OfBlock + ": " +
                  Picture.Lanes);
  To.Text.Picture = std::move(Picture);
}

std::string FindingExplainer::accessedName(ValueId Access,
                                           llvm::StringRef Otherwise) const {
  return arrayName(Facts.F[Access].Operands[0], Otherwise);
}

/// The pointer without its offsets and casts.
static const Instr &baseOf(const Function &F, ValueId Pointer) {
  while (F[Pointer].Code == Op::Offset || F[Pointer].Code == Op::Convert)
    Pointer = F[Pointer].Operands[0];
  return F[Pointer];
}

std::string FindingExplainer::arrayName(ValueId Pointer,
                                        llvm::StringRef Otherwise) const {
  const Instr *Address = &baseOf(Facts.F, Pointer);
  std::string Name;
  if (Address->Code == Op::Global)
    Name = Facts.M.Globals[Address->Imm].Name;
  else if (Address->Code == Op::Param)
    Name = Facts.Root.Parameters[Address->Imm].Name;
  return Name.empty() ? Otherwise.str() : "'" + Name + "'";
}

std::string FindingExplainer::elementName(ValueId Access, Key Object,
                                          int64_t Offset,
                                          unsigned Bytes) const {
  std::string Array =
      Facts.F[Access].Code == Op::Copy ? "" : accessedName(Access, "");
  for (auto [Number, Variable] : llvm::enumerate(Facts.M.Globals)) {
    if (subKey(GlobalKeys, Number) != Object)
      continue;
    if (!Variable.Size && Variable.Where == Space::Shared) {
      Array = Variable.IsDynamic ? "the dynamic shared memory"
                                 : "'" + Variable.Name + "'";
      break;
    }
    std::string Name = Variable.Name;
    for (uint64_t Stride : Variable.Strides)
      if (Stride)
        Name +=
            "[" +
            std::to_string(std::exchange(Offset, Offset % Stride) / Stride) +
            "]";
    return (Offset ? "byte " + std::to_string(Offset) + " of '" : "'") + Name +
           "'";
  }
  // An accessor or a structure of parameters holds the pointer.
  if (const Instr &Base = baseOf(Facts.F, Facts.F[Access].Operands[0]);
      Array.empty() && Base.Code == Op::Load &&
      Facts.F[Access].Code != Op::Copy)
    if (std::string Holder = arrayName(Base.Operands[0], ""); !Holder.empty())
      Array = "an array in " + Holder;
  bool IsElement = Bytes > 1 && Offset % Bytes == 0 &&
                   Facts.F[Access].Code != Op::Copy &&
                   Facts.F[Access].Code != Op::Transfer;
  return (IsElement ? "element " + std::to_string(Offset / Bytes)
                    : "byte " + std::to_string(Offset)) +
         " of " + (Array.empty() ? "an array" : Array);
}

std::vector<Replacement> FindingExplainer::fix(uint32_t Number) const {
  std::vector<Replacement> Edits;
  if (Number != None)
    for (const Edit &Each : Facts.M.Fixes[Number])
      Edits.push_back({Source.locate(Each.Begin), Each.Length, Each.Text});
  return Edits;
}

} // namespace warplint
