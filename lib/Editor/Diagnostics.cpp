#include "Editor/Diagnostics.h"
#include "Model/Merge.h"
#include "Report/Results.h"
#include "Report/Serialise.h"
#include "Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace warplint {
namespace {

std::string shortPlace(const Location &Where) {
  return formatv("{0}:{1}", sys::path::filename(Where.File), Where.Line);
}

class Annotator {
public:
  Annotator(const Document &Open, const ClientAbilities &Client)
      : Open(Open), Client(Client), Lines(Client.Unit) {
    Lines.set(Open.Path, Open.Text);
  }

  void add(const Finding &Found) {
    std::optional<Location> Anchor = anchorOf(Found);
    if (!Anchor)
      return;
    std::string Message = Found.Message;
    Array Related;
    if (Found.Where.File != Open.Path) {
      Message = "in " + shortPlace(Found.Where) + ": " + Message;
      Related.push_back(related(Found.Where, Found.Message));
    }
    for (const Note &Step : Found.Notes) {
      Related.push_back(related(Step.Where, Step.Message));
      if (!Client.ShowsRelatedLocations)
        Message += "\n" + shortPlace(Step.Where) + ": note: " + Step.Message;
    }
    Object Shown = diagnostic(*Anchor, Severity::Warning, Message);
    Shown["code"] = Found.Check;
    Shown["relatedInformation"] = std::move(Related);
    // Another file may have unsaved changes that the edits know nothing of.
    if (!Found.Fix.empty() && all_of(Found.Fix, [&](const Replacement &Edit) {
          return Edit.Where.File == Open.Path;
        }))
      Output.Fixes.push_back({Anchor->Line - 1, quickFix(Found, Shown)});
    Output.Diagnostics.push_back(std::move(Shown));
  }

  void addCoverage(const FileReport &File) {
    if (File.Covered == Coverage::Whole)
      return;
    Object Shown =
        diagnostic({Open.Path, 1, 1},
                   File.Covered == Coverage::Failed ? Severity::Warning
                                                    : Severity::Information,
                   describeProblems(File));
    Shown["code"] = "warplint-coverage";
    Output.Diagnostics.push_back(std::move(Shown));
  }

  Annotations take() { return std::move(Output); }

private:
  std::optional<Location> anchorOf(const Finding &Found) {
    if (Found.Where.File == Open.Path)
      return Found.Where;
    for (const Note &Step : Found.Notes)
      if (Step.Where.File == Open.Path)
        return Step.Where;
    return includeOf(Found.Where.File);
  }

  /// The line that includes Header by name, or else the first #include.
  std::optional<Location> includeOf(StringRef Header) {
    std::optional<Location> First;
    for (unsigned Number = 1; auto Line = Lines.line(Open.Path, Number);
         ++Number) {
      StringRef Rest = Line->ltrim();
      if (!Rest.consume_front("#") || !Rest.ltrim().starts_with("include"))
        continue;
      Location Here{Open.Path, Number, unsigned(Line->find("include") + 1)};
      if (Rest.contains(sys::path::filename(Header)))
        return Here;
      if (!First)
        First = Here;
    }
    return First;
  }

  Object range(const Location &Where, unsigned Length) {
    auto Point = [&](unsigned Skip) {
      Position At = Lines.position(Where, Skip);
      return Object{{"line", At.Line - 1}, {"character", At.Column - 1}};
    };
    return Object{{"start", Point(0)}, {"end", Point(Length)}};
  }

  Object tokenRange(const Location &Where) {
    return range(Where, Lines.tokenAt(Where).size());
  }

  Object diagnostic(const Location &Where, Severity Level, StringRef Message) {
    return Object{{"range", tokenRange(Where)},
                  {"severity", int(Level)},
                  {"source", "warplint"},
                  {"message", validUTF8(Message)}};
  }

  Object related(const Location &Where, StringRef Message) {
    std::string Uri = Where.File == Open.Path
                          ? Open.Uri
                          : "file://" + percentEncode(Where.File);
    return Object{
        {"location", Object{{"uri", Uri}, {"range", tokenRange(Where)}}},
        {"message", validUTF8(Message)}};
  }

  Object quickFix(const Finding &Found, const Object &Diagnostic) {
    Array Edits;
    for (const Replacement &Edit : Found.Fix)
      Edits.push_back(Object{{"range", range(Edit.Where, Edit.Length)},
                             {"newText", validUTF8(Edit.Text)}});
    Object Change{{"changes", Object{{Open.Uri, std::move(Edits)}}}};
    std::string Title = "Fix this " + Found.Check + " warning";
    if (!Client.TakesCodeActions)
      return Object{{"title", Title},
                    {"command", "clangd.applyFix"},
                    {"arguments", Array{std::move(Change)}}};
    return Object{{"title", Title},
                  {"kind", "quickfix"},
                  {"isPreferred", true},
                  {"diagnostics", Array{Object(Diagnostic)}},
                  {"edit", std::move(Change)}};
  }

  const Document &Open;
  const ClientAbilities &Client;
  SourceLines Lines;
  Annotations Output;
};

} // namespace

Annotations annotate(const Document &Open, const RunReport &Run,
                     const ClientAbilities &Client) {
  Annotator Builder(Open, Client);
  for (const Finding &Found : mergeFiles(Run.Files).Findings)
    Builder.add(Found);
  for (const FileReport &File : Run.Files)
    Builder.addCoverage(File);
  return Builder.take();
}

} // namespace warplint
