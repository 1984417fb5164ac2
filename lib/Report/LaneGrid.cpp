#include "Report/LaneGrid.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr int WarpSize = 32;
constexpr int Pitch = 28;
constexpr int CellSize = 25;
constexpr int ArrowSpace = 64;

struct LaneState {
  char Mark;
  StringLiteral Class;
  StringLiteral Meaning;
};

constexpr LaneState States[] = {
    {LanePicture::Calls, "calls", "takes part"},
    {LanePicture::Skips, "skips", "goes around"},
    {LanePicture::Exited, "exited", "has exited"},
    {LanePicture::Absent, "absent", "past the end of the block"}};

const LaneState &stateOf(const LanePicture &Picture, size_t Lane) {
  for (const LaneState &State : States)
    if (Lane < Picture.Lanes.size() && Picture.Lanes[Lane] == State.Mark)
      return State;
  return ArrayRef(States).back();
}

bool takesPart(const LanePicture &Picture, int Lane) {
  return stateOf(Picture, Lane).Mark == LanePicture::Calls;
}

int centreOf(int Lane) { return Lane * Pitch + Pitch / 2; }

void drawRow(const LanePicture &Picture, int Top, raw_ostream &Out) {
  for (int Lane = 0; Lane < WarpSize; ++Lane) {
    const LaneState &State = stateOf(Picture, Lane);
    Out << formatv(R"(<g class="lane {0}"><title>lane {1}: {2}</title>)"
                   R"(<rect x="{3}" y="{4}" width="{5}" height="{5}" rx="4"/>)"
                   R"(<text x="{6}" y="{7}">{1}</text></g>)",
                   State.Class, Lane, State.Meaning,
                   centreOf(Lane) - CellSize / 2, Top, CellSize, centreOf(Lane),
                   Top + CellSize / 2 + 1);
  }
}

void drawArrow(int Source, int Reader, bool IsValid, raw_ostream &Out) {
  int Top = CellSize + 3, Bottom = CellSize + ArrowSpace - 1;
  Out << formatv(
      R"(<g class="arrow {0}"><title>lane {1} reads lane {2}</title>)"
      R"(<path d="M{3} {4}C{3} {7} {5} {8} {5} {9}"/>)"
      R"(<path class="head" d="M{5} {6}l-3.5 -7h7z"/></g>)",
      IsValid ? "valid" : "invalid", Reader, Source, centreOf(Source), Top,
      centreOf(Reader), Bottom, Top + 24, Bottom - 31, Bottom - 7);
}

} // namespace

void drawLanes(const LanePicture &Picture, raw_ostream &Out) {
  SmallVector<std::pair<int, int>, WarpSize> Reads;
  for (auto [Reader, Source] : enumerate(Picture.Sources))
    if (Reader < WarpSize && Source >= 0 && Source < WarpSize)
      Reads.emplace_back(Source, Reader);

  int LastRow = Reads.empty() ? 1 : CellSize + ArrowSpace;
  Out << formatv(R"(<figure><svg role="img" aria-label="The warp's 32 lanes")"
                 R"( viewBox="0 0 {0} {1}">)",
                 WarpSize * Pitch, LastRow + CellSize + 1);
  if (!Reads.empty())
    drawRow(Picture, 1, Out);
  bool AnyInvalid = false;
  for (auto [Source, Reader] : Reads) {
    AnyInvalid |= !takesPart(Picture, Source);
    drawArrow(Source, Reader, takesPart(Picture, Source), Out);
  }
  drawRow(Picture, LastRow, Out);

  Out << "</svg><figcaption>";
  for (const LaneState &State : States)
    if (is_contained(Picture.Lanes, State.Mark))
      Out << formatv(R"(<span class="key {0}">{1}</span>)", State.Class,
                     State.Meaning);
  if (!Reads.empty())
    Out << "<span>arrows: source lane to reader</span>";
  if (AnyInvalid)
    Out << R"(<span class="invalid">red: the source takes no part</span>)";
  Out << "</figcaption></figure>\n";
}

} // namespace warplint
