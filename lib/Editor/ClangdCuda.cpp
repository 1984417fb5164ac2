#include "Editor/ClangdCuda.h"
#include "Editor/Channel.h"
#include "Editor/Diagnostics.h"
#include "Project/FileKind.h"
#include "Project/Includers.h"
#include "Support/Paths.h"
#include "Support/Plural.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace warplint {

bool isCudaDocument(const Document &Open) {
  FileKind Kind = kindOfFile(Open.Path);
  if (Kind == FileKind::Cuda || Kind == FileKind::CudaHeader)
    return true;
  // This runs on each keystroke in other files, so it looks before tokenising.
  StringRef Text = Open.Text;
  if (!Text.contains("__device__") && !Text.contains("__global__"))
    return false;
  SourceStore Store;
  Store.substitute(Open.Path, Text);
  return isHeader(Kind) ? Store.get(Open.Path).outline().HasDeviceCode
                        : isCudaSource(Store, Open.Path);
}

Expected<StandaloneCommand> clangdCommandFor(const Document &Open,
                                             StringRef DatabaseDirectory) {
  // A new workspace each time, since files and settings change under an editor.
  Settings Asked;
  Asked.BuildPath = DatabaseDirectory;
  Expected<Workspace> Space = Workspace::open(std::move(Asked));
  if (!Space)
    return Space.takeError();
  Space->store().substitute(Open.Path, Open.Text);
  Expected<StandaloneCommand> Command = standaloneCommandFor(*Space, Open.Path);
  if (Command)
    erase(Command->Arguments, "-fno-spell-checking");
  return Command;
}

std::string doubtAbout(const Document &Open, const StandaloneCommand &Command) {
  if (!Command.OnlyStoodIn.empty())
    return "there is only a stand-in for " + Command.OnlyStoodIn;
  if (isHeader(kindOfFile(Open.Path)) && outlineOf(Open.Text).Includes.empty())
    return "this header may rely on the file that includes it";
  return "";
}

static StringRef codeOf(const json::Value &Diagnostic) {
  return lookup(Diagnostic, {"code"}).getAsString().value_or("");
}

static StringRef messageOf(const json::Value &Diagnostic) {
  return lookup(Diagnostic, {"message"}).getAsString().value_or("");
}

static bool isError(const json::Value &Diagnostic) {
  return lookup(Diagnostic, {"severity"}) == int(Severity::Error);
}

static bool isNoise(const json::Value &Diagnostic) {
  static constexpr StringLiteral Codes[] = {
      // nvcc accepts these.
      "asm_invalid_escape", "missing_dependent_template_keyword",
      "template_kw_missing", "typename_missing",
      // A stand-in without a body causes this.
      "undefined_internal_type",
      // clangd sees only the device pass, under headers that were forced in.
      "unused-includes"};
  return is_contained(Codes, codeOf(Diagnostic));
}

json::Array withoutSpuriousErrors(const json::Array &Diagnostics,
                                  StringRef Doubt) {
  for (const json::Value &Diagnostic : Diagnostics) {
    if (!isError(Diagnostic) || isNoise(Diagnostic))
      continue;
    if (codeOf(Diagnostic) == "pp_file_not_found")
      Doubt = "a header is missing";
    else if (Doubt.empty() && messageOf(Diagnostic).starts_with("In included"))
      Doubt = "it could not parse a header";
  }

  json::Array Kept, Doubtful;
  for (const json::Value &Diagnostic : Diagnostics) {
    if (isNoise(Diagnostic))
      continue;
    // No missing declaration has yet been met that could explain it.
    bool IsSlip =
        Doubtful.empty() && codeOf(Diagnostic).starts_with("expected");
    bool IsTrusted = !isError(Diagnostic) || Doubt.empty() || IsSlip;
    (IsTrusted ? Kept : Doubtful).push_back(Diagnostic);
  }
  if (Doubtful.empty())
    return Kept;

  json::Object First = *Doubtful.front().getAsObject();
  First["severity"] = int(Severity::Information);
  First["message"] =
      formatv("{0}\nClang reports {1} in this file, but may be wrong: {2}",
              messageOf(Doubtful.front()), counted(Doubtful.size(), "error"),
              Doubt)
          .str();
  Kept.push_back(std::move(First));
  return Kept;
}

} // namespace warplint
