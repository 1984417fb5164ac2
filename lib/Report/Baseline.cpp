#include "Report/Baseline.h"
#include "Report/Serialise.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace warplint {

static constexpr StringLiteral FormatName = "warplint-baseline";
static constexpr int FormatVersion = 1;

bool Baseline::resembles(StringRef Text) {
  return Text.contains(("\"" + FormatName + "\"").str());
}

Expected<Baseline> Baseline::parse(StringRef Text) {
  Expected<json::Value> Parsed = parseUntrustedJSON(Text);
  if (!Parsed)
    return createStringError("not valid JSON: " + toString(Parsed.takeError()));
  const json::Object *Top = Parsed->getAsObject();
  if (!Top || Top->getString("format") != FormatName)
    return createStringError("not a file written by --write-baseline");
  if (Top->getInteger("version") != FormatVersion)
    return createStringError(
        formatv("this warplint reads only version {0} of the baseline format",
                FormatVersion));
  const json::Array *Findings = Top->getArray("findings");
  if (!Findings)
    return createStringError("it has no list of findings");

  Baseline Read;
  for (const auto &[Index, Value] : enumerate(*Findings)) {
    std::string Name = formatv("findings[{0}]", Index);
    json::Path::Root Where(Name);
    json::ObjectMapper Fields(Value, Where);
    Entry Recorded;
    if (!Fields || !Fields.map("file", Recorded.File) ||
        !Fields.map("function", Recorded.Function) ||
        !Fields.map("check", Recorded.Check) ||
        !Fields.map("fingerprint", Recorded.Fingerprint))
      return Where.getError();
    Read.add(std::move(Recorded));
  }
  return Read;
}

void Baseline::add(Entry Recorded) {
  if (Fingerprints.insert(Recorded.Fingerprint).second)
    Entries.push_back(std::move(Recorded));
}

void Baseline::update(const Results &Shown) {
  StringSet<> Analysed;
  for (const SiteReport &Site : Shown.Sites)
    Analysed.insert(Site.Where.File);
  for (const FileReport &File : Shown.Run.Files) {
    if (File.Covered == Coverage::Failed)
      Analysed.erase(File.Path);
    else
      Analysed.insert(File.Path);
  }

  Baseline Updated;
  for (Entry &Recorded : Entries) {
    std::string Path = absoluteFrom(Shown.Root, Recorded.File);
    if (!Analysed.contains(Path) && sys::fs::exists(Path))
      Updated.add(std::move(Recorded));
  }
  for (const Warning &Found : Shown.Warnings)
    Updated.add({validUTF8(Shown.fromRoot(Found.Where.File)),
                 validUTF8(Found.Function), Found.Check, Found.Fingerprint});
  sort(Updated.Entries, [](const Entry &A, const Entry &B) {
    return std::tie(A.File, A.Function, A.Check, A.Fingerprint) <
           std::tie(B.File, B.Function, B.Check, B.Fingerprint);
  });
  *this = std::move(Updated);
}

std::string Baseline::print() const {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "{\n  \"format\": \"" << FormatName
      << "\",\n  \"version\": " << FormatVersion << ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const Entry &Recorded : Entries)
    Out << Comma << "\n    {\"file\": " << json::Value(Recorded.File)
        << ", \"function\": " << json::Value(Recorded.Function)
        << ", \"check\": " << json::Value(Recorded.Check)
        << ", \"fingerprint\": " << json::Value(Recorded.Fingerprint) << '}';
  Out << "\n  ]\n}\n";
  return Text;
}

} // namespace warplint
