#include "Report/Serialise.h"
#include "llvm/Support/Base64.h"
#include <limits>

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral VerdictNames[] = {"cleared", "exercised", "unconfirmed",
                                          "witnessed"};
constexpr StringLiteral SymptomNames[] = {"none", "racecheck", "synccheck",
                                          "hang", "trap"};
constexpr StringLiteral CoverageNames[] = {"whole", "partial", "failed"};

/// A string if JSON can hold the bytes, otherwise {"base64": ...}.
json::Value exactBytes(const std::string &Bytes) {
  if (json::isUTF8(Bytes))
    return Bytes;
  return json::Object{{"base64", encodeBase64(Bytes)}};
}

struct ExactBytes {
  std::string &Into;
};

bool fromJSON(const json::Value &Value, ExactBytes &Out, json::Path Path) {
  const json::Object *Encoded = Value.getAsObject();
  if (!Encoded)
    return fromJSON(Value, Out.Into, Path);
  std::optional<StringRef> Text = Encoded->getString("base64");
  std::vector<char> Bytes;
  if (!Text || errorToBool(decodeBase64(*Text, Bytes))) {
    Path.report("expected base64");
    return false;
  }
  Out.Into.assign(Bytes.begin(), Bytes.end());
  return true;
}

/// LLVM 19 cannot read an unsigned, and later versions do not check its range.
struct Count {
  unsigned &Into;
};

bool fromJSON(const json::Value &Value, Count &Out, json::Path Path) {
  std::optional<int64_t> Number = Value.getAsInteger();
  if (!Number || *Number < 0 || *Number > std::numeric_limits<int>::max()) {
    Path.report("expected a count");
    return false;
  }
  Out.Into = *Number;
  return true;
}

/// A list of paths.
struct ExactList {
  std::vector<std::string> &Into;
};

bool fromJSON(const json::Value &Value, ExactList &Out, json::Path Path) {
  const json::Array *Items = Value.getAsArray();
  if (!Items) {
    Path.report("expected array");
    return false;
  }
  return all_of(*Items, [&](const json::Value &Item) {
    ExactBytes One{Out.Into.emplace_back()};
    return fromJSON(Item, One, Path);
  });
}

template <typename Adapter, typename T>
bool mapOptionalAs(json::ObjectMapper &Fields, StringLiteral Name, T &Into) {
  Adapter Out{Into};
  return Fields.mapOptional(Name, Out);
}

template <typename Adapter, typename T>
bool mapAs(json::ObjectMapper &Fields, StringLiteral Name, T &Into) {
  Adapter Out{Into};
  return Fields.map(Name, Out);
}

template <typename Enum>
bool enumFromJSON(const json::Value &Value, ArrayRef<StringLiteral> Names,
                  Enum &Out, json::Path Path) {
  const auto *Match = find(Names, Value.getAsString().value_or(""));
  if (Match == Names.end()) {
    Path.report("unknown name");
    return false;
  }
  Out = Enum(Match - Names.begin());
  return true;
}

} // namespace

StringRef verdictName(Verdict Result) { return VerdictNames[unsigned(Result)]; }
StringRef coverageName(Coverage Covered) {
  return CoverageNames[unsigned(Covered)];
}

json::Value pathsToJSON(ArrayRef<std::string> Paths) {
  return json::Array(map_range(Paths, exactBytes));
}

bool mapPathList(json::ObjectMapper &Fields, StringLiteral Name,
                 std::vector<std::string> &Paths) {
  return mapOptionalAs<ExactList>(Fields, Name, Paths);
}

std::string validUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

Expected<json::Value> parseUntrustedJSON(StringRef Text) {
  constexpr int MaxDepth = 200;
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    char C = Text[At];
    if (C == '"')
      InString = !InString;
    else if (InString)
      At += C == '\\';
    else if (C == ']' || C == '}')
      --Depth;
    else if ((C == '[' || C == '{') && ++Depth > MaxDepth)
      return createStringError("nested too deeply");
  }
  return json::parse(Text);
}

json::Value toJSON(const Location &Where) {
  return json::Object{{"file", exactBytes(Where.File)},
                      {"line", Where.Line},
                      {"column", Where.Column},
                      {"offset", Where.Offset}};
}

bool fromJSON(const json::Value &Value, Location &Where, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && mapAs<ExactBytes>(Fields, "file", Where.File) &&
         mapAs<Count>(Fields, "line", Where.Line) &&
         mapAs<Count>(Fields, "column", Where.Column) &&
         mapAs<Count>(Fields, "offset", Where.Offset);
}

json::Value toJSON(const Note &Step) {
  return json::Object{{"location", Step.Where},
                      {"message", validUTF8(Step.Message)}};
}

bool fromJSON(const json::Value &Value, Note &Step, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("location", Step.Where) &&
         Fields.map("message", Step.Message);
}

json::Value toJSON(const Replacement &Edit) {
  return json::Object{{"location", Edit.Where},
                      {"length", Edit.Length},
                      {"text", exactBytes(Edit.Text)}};
}

bool fromJSON(const json::Value &Value, Replacement &Edit, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("location", Edit.Where) &&
         mapAs<Count>(Fields, "length", Edit.Length) &&
         mapAs<ExactBytes>(Fields, "text", Edit.Text);
}

json::Value toJSON(const LanePicture &Picture) {
  return json::Object{{"lanes", Picture.Lanes}, {"sources", Picture.Sources}};
}

bool fromJSON(const json::Value &Value, LanePicture &Picture, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("lanes", Picture.Lanes) &&
         Fields.mapOptional("sources", Picture.Sources);
}

json::Value toJSON(const RaceTimeline::Step &Step) {
  json::Value Fields = toJSON(Step.What);
  (*Fields.getAsObject())["first"] = Step.TakesPart[0];
  (*Fields.getAsObject())["second"] = Step.TakesPart[1];
  (*Fields.getAsObject())["access"] = Step.IsAccess;
  return Fields;
}

bool fromJSON(const json::Value &Value, RaceTimeline::Step &Step,
              json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && fromJSON(Value, Step.What, Path) &&
         Fields.map("first", Step.TakesPart[0]) &&
         Fields.map("second", Step.TakesPart[1]) &&
         Fields.map("access", Step.IsAccess);
}

json::Value toJSON(const RaceTimeline &Timeline) {
  return json::Object{{"first", Timeline.Threads[0]},
                      {"second", Timeline.Threads[1]},
                      {"steps", Timeline.Steps}};
}

bool fromJSON(const json::Value &Value, RaceTimeline &Timeline,
              json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("first", Timeline.Threads[0]) &&
         Fields.map("second", Timeline.Threads[1]) &&
         Fields.map("steps", Timeline.Steps);
}

json::Value toJSON(const Alias &Other) {
  return json::Object{{"check", Other.Check},
                      {"location", Other.Where},
                      {"function", validUTF8(Other.Function)}};
}

bool fromJSON(const json::Value &Value, Alias &Other, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("check", Other.Check) &&
         Fields.map("location", Other.Where) &&
         Fields.map("function", Other.Function);
}

bool fromJSON(const json::Value &Value, Symptom &Shows, json::Path Path) {
  return enumFromJSON(Value, SymptomNames, Shows, Path);
}

json::Value toJSON(const Reproducer &Proof) {
  return json::Object{{"refusal", validUTF8(Proof.Refusal)},
                      {"shows", SymptomNames[unsigned(Proof.Shows)]},
                      {"declarations", validUTF8(Proof.Declarations)},
                      {"statements", validUTF8(Proof.Statements)},
                      {"architecture", Proof.Architecture},
                      {"specific", Proof.IsSpecific},
                      {"sources", pathsToJSON(Proof.Sources)},
                      {"flags", pathsToJSON(Proof.Flags)},
                      {"missing", pathsToJSON(Proof.MissingHeaders)}};
}

bool fromJSON(const json::Value &Value, Reproducer &Proof, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("refusal", Proof.Refusal) &&
         Fields.map("shows", Proof.Shows) &&
         Fields.map("declarations", Proof.Declarations) &&
         Fields.map("statements", Proof.Statements) &&
         mapAs<Count>(Fields, "architecture", Proof.Architecture) &&
         Fields.map("specific", Proof.IsSpecific) &&
         mapPathList(Fields, "sources", Proof.Sources) &&
         mapPathList(Fields, "flags", Proof.Flags) &&
         mapPathList(Fields, "missing", Proof.MissingHeaders);
}

json::Value toJSON(const Finding &Found) {
  json::Object Fields{{"check", Found.Check},
                      {"location", Found.Where},
                      {"message", validUTF8(Found.Message)},
                      {"function", validUTF8(Found.Function)},
                      {"notes", Found.Notes},
                      {"fix", Found.Fix},
                      {"strict", Found.ShownFrom != Level::Default}};
  if (Found.ShownFrom == Level::Pedantic)
    Fields["pedantic"] = true;
  if (Found.Picture)
    Fields["warp"] = *Found.Picture;
  if (Found.Timeline)
    Fields["timeline"] = *Found.Timeline;
  if (!Found.Aliases.empty())
    Fields["aliases"] = Found.Aliases;
  if (Found.AssumedEntry)
    Fields["assumedEntry"] = *Found.AssumedEntry;
  if (!Found.Scope.Name.empty())
    Fields["scope"] = validUTF8(Found.Scope.Name);
  if (Found.Scope.HasNamesake)
    Fields["namesake"] = true;
  if (!Found.Followers.empty())
    Fields["followers"] = Found.Followers;
  if (Found.Proof)
    Fields["reproducer"] = *Found.Proof;
  return Fields;
}

bool fromJSON(const json::Value &Value, Finding &Found, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  bool IsStrict = false, IsPedantic = false;
  bool IsValid = Fields && Fields.map("check", Found.Check) &&
                 Fields.map("location", Found.Where) &&
                 Fields.map("message", Found.Message) &&
                 Fields.mapOptional("function", Found.Function) &&
                 Fields.mapOptional("notes", Found.Notes) &&
                 Fields.mapOptional("fix", Found.Fix) &&
                 Fields.mapOptional("strict", IsStrict) &&
                 Fields.mapOptional("pedantic", IsPedantic) &&
                 Fields.map("warp", Found.Picture) &&
                 Fields.map("timeline", Found.Timeline) &&
                 Fields.mapOptional("aliases", Found.Aliases) &&
                 Fields.map("assumedEntry", Found.AssumedEntry) &&
                 Fields.mapOptional("scope", Found.Scope.Name) &&
                 Fields.mapOptional("namesake", Found.Scope.HasNamesake) &&
                 Fields.mapOptional("followers", Found.Followers) &&
                 Fields.map("reproducer", Found.Proof);
  Found.ShownFrom = IsPedantic ? Level::Pedantic
                    : IsStrict ? Level::Strict
                               : Level::Default;
  return IsValid;
}

bool fromJSON(const json::Value &Value, Verdict &Result, json::Path Path) {
  return enumFromJSON(Value, VerdictNames, Result, Path);
}

bool fromJSON(const json::Value &Value, Reason &Why, json::Path Path) {
  std::string Text;
  if (!fromJSON(Value, Text, Path))
    return false;
  Why = Reason::fromText(Text);
  return true;
}

json::Value toJSON(const Blocker &Cause) {
  return json::Object{{"what", validUTF8(Cause.What)},
                      {"location", Cause.Where},
                      {"remedy", validUTF8(Cause.Remedy)}};
}

bool fromJSON(const json::Value &Value, Blocker &Cause, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("what", Cause.What) &&
         Fields.map("location", Cause.Where) &&
         Fields.map("remedy", Cause.Remedy);
}

json::Value toJSON(const KernelUse &Use) {
  return json::Object{{"location", Use.Kernel},
                      {"verdict", verdictName(Use.Result)}};
}

bool fromJSON(const json::Value &Value, KernelUse &Use, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("location", Use.Kernel) &&
         Fields.map("verdict", Use.Result);
}

json::Value toJSON(const SiteReport &Site) {
  json::Object Fields{{"location", Site.Where},
                      {"what", validUTF8(Site.What)},
                      {"verdict", verdictName(Site.Result)}};
  if (Site.Why.Kind != Doubt::None)
    Fields["reason"] = validUTF8(Site.Why.text());
  if (Site.AssumedEntry)
    Fields["assumedEntry"] = *Site.AssumedEntry;
  if (Site.Cause && Site.Result == Verdict::Unconfirmed)
    Fields["cause"] = *Site.Cause;
  if (!Site.Uses.empty())
    Fields["kernels"] = Site.Uses;
  if (Site.LacksRuns && Site.Result == Verdict::Unconfirmed)
    Fields["lacksRuns"] = true;
  if (Site.HasLostLaunch && Site.AssumedEntry)
    Fields["hasLostLaunch"] = true;
  return Fields;
}

bool fromJSON(const json::Value &Value, SiteReport &Site, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("location", Site.Where) &&
         Fields.map("what", Site.What) && Fields.map("verdict", Site.Result) &&
         Fields.mapOptional("reason", Site.Why) &&
         Fields.map("assumedEntry", Site.AssumedEntry) &&
         Fields.map("cause", Site.Cause) &&
         Fields.mapOptional("kernels", Site.Uses) &&
         Fields.mapOptional("lacksRuns", Site.LacksRuns) &&
         Fields.mapOptional("hasLostLaunch", Site.HasLostLaunch);
}

json::Value toJSON(const KernelReport &Kernel) {
  json::Object Fields{{"location", Kernel.Where},
                      {"name", validUTF8(Kernel.Name)}};
  if (!Kernel.Problem.empty())
    Fields["problem"] = validUTF8(Kernel.Problem);
  if (Kernel.LastLine)
    Fields["lastLine"] = Kernel.LastLine;
  if (Kernel.CallsUnknown)
    Fields["callsUnknown"] = true;
  return Fields;
}

bool fromJSON(const json::Value &Value, KernelReport &Kernel, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("location", Kernel.Where) &&
         Fields.map("name", Kernel.Name) &&
         Fields.mapOptional("problem", Kernel.Problem) &&
         mapOptionalAs<Count>(Fields, "lastLine", Kernel.LastLine) &&
         Fields.mapOptional("callsUnknown", Kernel.CallsUnknown);
}

static void write(json::OStream &JSON, const UnitReport &Unit) {
  auto List = [&](StringRef Name, const auto &Items) {
    JSON.attributeArray(Name, [&] {
      for (const auto &Each : Items)
        JSON.value(Each);
    });
  };
  List("findings", Unit.Findings);
  List("kernels", Unit.Kernels);
  List("sites", Unit.Sites);
  List("knownEntries", Unit.KnownEntries);
  List("guessedEntries", Unit.GuessedEntries);
  List("suppressed", Unit.Suppressed);
  List("silenced", Unit.Silenced);
  List("disabledChecks", Unit.DisabledChecks);
  JSON.attribute("passedOver", Unit.PassedOver);
}

bool fromJSON(const json::Value &Value, UnitReport &Unit, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("findings", Unit.Findings) &&
         Fields.map("kernels", Unit.Kernels) &&
         Fields.map("sites", Unit.Sites) &&
         Fields.map("knownEntries", Unit.KnownEntries) &&
         Fields.mapOptional("guessedEntries", Unit.GuessedEntries) &&
         Fields.mapOptional("suppressed", Unit.Suppressed) &&
         Fields.mapOptional("silenced", Unit.Silenced) &&
         Fields.mapOptional("disabledChecks", Unit.DisabledChecks) &&
         mapOptionalAs<Count>(Fields, "passedOver", Unit.PassedOver);
}

bool fromJSON(const json::Value &Value, Coverage &Covered, json::Path Path) {
  return enumFromJSON(Value, CoverageNames, Covered, Path);
}

void write(json::OStream &JSON, const FileReport &File) {
  JSON.object([&] {
    JSON.attribute("path", exactBytes(File.Path));
    JSON.attribute("coverage", coverageName(File.Covered));
    JSON.attribute("problems",
                   json::Array(map_range(File.Problems, validUTF8)));
    JSON.attributeObject("unit", [&] { write(JSON, File.Unit); });
  });
}

bool fromJSON(const json::Value &Value, FileReport &File, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && mapAs<ExactBytes>(Fields, "path", File.Path) &&
         Fields.map("coverage", File.Covered) &&
         Fields.map("problems", File.Problems) && Fields.map("unit", File.Unit);
}

json::Value toJSON(const Shard &Part) {
  return json::Object{
      {"index", Part.Index}, {"count", Part.Count}, {"tree", Part.Tree}};
}

bool fromJSON(const json::Value &Value, Shard &Part, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && mapAs<Count>(Fields, "index", Part.Index) &&
         mapAs<Count>(Fields, "count", Part.Count) &&
         Fields.mapOptional("tree", Part.Tree);
}

} // namespace warplint
