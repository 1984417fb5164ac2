#include "Checks/Explainer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace warplint {
using namespace ir;
using llvm::Twine;

std::string nameLanes(const LaneSet &Lanes, llvm::StringRef Unit) {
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

std::string nameLanes(uint32_t Lanes) {
  return nameLanes(LaneSet::ofWarp(0, Lanes), "lane");
}

llvm::StringRef agree(uint32_t Lanes, llvm::StringRef One,
                      llvm::StringRef Many) {
  return llvm::has_single_bit(Lanes) ? One : Many;
}

std::string nameMask(uint32_t Mask) {
  return llvm::formatv("{0:x8}", Mask).str();
}

std::string nameDim(Dim3 Extent) {
  std::string X = std::to_string(Extent[0]);
  if (Extent[1] == 1 && Extent[2] == 1)
    return X;
  return "dim3(" + X + ", " + std::to_string(Extent[1]) +
         (Extent[2] == 1 ? "" : ", " + std::to_string(Extent[2])) + ")";
}

const Signature &Explainer::signatureOf(FrameId Frame) const {
  return Known.M.Signatures[Known.F.Frames[Frame].Callee];
}

llvm::SmallVector<Explainer::Step> Explainer::pathTo(ValueId Id) const {
  llvm::SmallVector<Step> Path;
  for (Step At{Known.F[Id].Frame, Known.F[Id].Loc}; At.Frame != None;
       At = {Known.F.Frames[At.Frame].Parent, Known.F.Frames[At.Frame].CallLoc})
    if (!Path.empty() || At.Frame == 0 || Source.isUserCode(At.Loc))
      Path.push_back(At);
  std::reverse(Path.begin(), Path.end());
  return Path;
}

size_t Explainer::anchorDepth(llvm::ArrayRef<Step> Path,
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

SourceRef Explainer::userLoc(ValueId Id) const { return pathTo(Id).back().Loc; }

SourceRef Explainer::functionOf(ValueId Id) const {
  return signatureOf(pathTo(Id).back().Frame).PatternLoc;
}

SourceRef Explainer::anchorOf(ValueId Site, ValueId Parting) const {
  llvm::SmallVector<Step> Path = pathTo(Site);
  return Path[anchorDepth(Path, Parting)].Loc;
}

Draft Explainer::start(CheckId Id, ValueId Site, const Twine &Message,
                       ValueId Parting) const {
  llvm::SmallVector<Step> Path = pathTo(Site);
  Step Anchor = Path[anchorDepth(Path, Parting)];
  Draft Made{Id, Site, {userLoc(Parting == None ? Site : Parting), 0}, {}};
  Made.Text.Check = checkName(Id);
  Made.Text.Where = Source.locate(Anchor.Loc);
  Made.Text.Message = Message.str();
  Made.Text.Function = signatureOf(Anchor.Frame).Name;
  return Made;
}

void Explainer::note(Draft &To, ValueId At, const Twine &Message) const {
  To.Text.Notes.push_back({Source.locate(userLoc(At)), Message.str()});
}

std::string Explainer::condition(ValueId Branch) const {
  std::string Text = Source.quote(Known.F[Branch].Loc, Known.F[Branch].Imm);
  return Text.empty() ? "the condition" : "'" + Text + "'";
}

std::string Explainer::siteName(ValueId Collective) const {
  return "'" + Known.siteOf(Collective).Name + "'";
}

void Explainer::noteParting(Draft &To, const Fault &Seen) const {
  if (Seen.Parting == None)
    return;
  bool InBlock = isBlockSite(Known.siteOf(Seen.Site).Kind);
  std::string Who = InBlock ? nameLanes(Seen.Parted, "thread")
                            : nameLanes(Seen.Parted.Warps[Seen.Warp]);
  const char *How = Known.F[Seen.Parting].has(SwitchCase)
                        ? " picks another case in "
                    : Seen.CulpritsTookIt ? " is true in "
                                          : " is false in ";
  note(To, Seen.Parting,
       Twine(InBlock ? "threads" : "lanes") +
           " part here: " + condition(Seen.Parting) + How + Who);
}

void Explainer::noteCalls(Draft &To, ValueId Parting) const {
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
         "reached from '" + Known.Root.Name + "' through this call"});
}

void Explainer::noteExample(Draft &To, const Witness &Seen,
                            const Twine &Detail) const {
  const Example &Setup = Seen.Setup;
  std::vector<std::string> Parts;
  if (Known.Root.IsKernel)
    Parts.push_back("<<<" + nameDim(Setup.Grid) + ", " + nameDim(Setup.Block) +
                    ">>>");
  else
    Parts.push_back("a block of " + nameDim(Setup.Block) +
                    " threads calling it");
  constexpr size_t MaxArguments = 8;
  for (const auto &[Name, Number] :
       llvm::ArrayRef(Setup.Arguments).take_front(MaxArguments))
    Parts.push_back(Name + " = " + std::to_string(Number));
  if (Setup.Data)
    Parts.push_back("memory holding " + *Setup.Data);
  std::string Text = "for example with " + Parts.front();
  for (size_t At = 1; At < Parts.size(); ++At)
    Text += (At + 1 == Parts.size() ? " and " : ", ") + Parts[At];
  bool HasLaunch = Setup.LaunchLoc && Source.isUserCode(Setup.LaunchLoc);
  To.Text.Notes.push_back(
      {Source.locate(HasLaunch ? Setup.LaunchLoc : Known.Root.PatternLoc),
       Text + Detail.str()});
}

void Explainer::noteLanes(Draft &To, const Witness &Seen) const {
  const Fault &What = Seen.What;
  const Dim3 &Block = Seen.Setup.Block;
  LanePicture Picture{{}, What.Sources};
  for (unsigned Lane = 0; Lane < WarpSize; ++Lane) {
    unsigned Thread = What.Warp * WarpSize + Lane;
    Picture.Lanes += Thread >= Block[0] * Block[1] * Block[2]
                         ? LanePicture::Absent
                     : What.Callers.has(Thread) ? LanePicture::Calls
                     : What.Exited.has(Thread)  ? LanePicture::Exited
                                                : LanePicture::Skips;
  }
  std::string OfBlock;
  if (What.Block != Dim3{})
    OfBlock = " of block " + nameIndex(What.Block);
  noteExample(To, Seen,
              ", in warp " + Twine(What.Warp) + OfBlock + ": " + Picture.Lanes);
  To.Text.Picture = std::move(Picture);
}

std::string nameIndex(Dim3 Index) {
  std::string X = std::to_string(Index[0]);
  if (!Index[1] && !Index[2])
    return X;
  return "(" + X + ", " + std::to_string(Index[1]) + ", " +
         std::to_string(Index[2]) + ")";
}

void Explainer::noteMildness(Draft &To, const Fault &Seen) const {
  static constexpr const char *Reasons[] = {
      "",
      "the other lanes make the same call in another arm, where sm_70 and "
      "later let them meet",
      "the other threads have exited, and a barrier does not wait for those",
      "the address depends on loaded data, which may never collide",
      "the address is shared only for some arguments or block shapes",
      "every thread writes the same constant",
      "a shuffle or a vote stands between the two, which orders no memory but "
      "makes the lanes meet",
      "both lanes write, so the value read may be right either way"};
  static_assert(std::size(Reasons) == Fault::TwoWrites + 1);
  if (Seen.Mild == Fault::Serious)
    return;
  To.Text.StrictOnly = true;
  note(To, Seen.Site,
       Twine("shown only in strict mode: ") + Reasons[Seen.Mild]);
}

std::string Explainer::precondition(const Witness &Seen) const {
  std::string Ragged;
  for (const auto &[Name, Number] : Seen.Setup.Arguments)
    if (Number % WarpSize != 0 && !std::exchange(Ragged, Name).empty())
      return "";
  return Ragged.empty() || Seen.Setup.Data ? "" : "'" + Ragged + " % 32 == 0'";
}

std::string Explainer::accessedName(ValueId Access,
                                    llvm::StringRef Otherwise) const {
  const Instr *Address = &Known.F[Known.F[Access].Operands[0]];
  while (Address->Code == Op::Offset || Address->Code == Op::Convert)
    Address = &Known.F[Address->Operands[0]];
  std::string Name;
  if (Address->Code == Op::Global)
    Name = Known.M.Globals[Address->Imm].Name;
  else if (Address->Code == Op::Param)
    Name = Known.Root.Parameters[Address->Imm].Name;
  return Name.empty() ? Otherwise.str() : "'" + Name + "'";
}

std::vector<Replacement> Explainer::fix(uint32_t Number) const {
  std::vector<Replacement> Edits;
  if (Number != None)
    for (const Edit &Each : Known.M.Fixes[Number])
      Edits.push_back({Source.locate(Each.Begin), Each.Length, Each.Text});
  return Edits;
}

} // namespace warplint
