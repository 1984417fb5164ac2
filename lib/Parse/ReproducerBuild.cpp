#include "Parse/ReproducerBuild.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace warplint {

/// nvcc reads a comma as the end of a list's item.
static std::string listItem(const Twine &Text) {
  return join(split(Text.str(), ','), "\\,");
}

static std::vector<std::string> nvccFlagsOf(const ParseContext &Context,
                                            const Configuration &Config,
                                            const ParseResult &Parsed) {
  const CompileFlags &Given = Context.Parsed.Flags;
  // nvcc knows no later standard.
  std::vector<std::string> Flags{"-std=c++" +
                                 utostr(std::min(Config.Standard, 20U))};
  auto Add = [&](StringRef Flag, const Twine &Value) {
    if (std::string Word = Flag.str() + listItem(Value);
        !is_contained(Flags, Word))
      Flags.push_back(std::move(Word));
  };
  for (StringRef Folder : concat<const std::string>(
           Given.IncludeFolders, Given.SystemFolders, Given.LibraryFolders))
    Add("-I", Folder);
  for (const InferredInclude &Each : Context.Inferred)
    if (StringRef Folder = Each.Found; Parsed.Visible.Files.count(Each.Found) &&
                                       Folder.consume_back("/" + Each.Name))
      Add("-I", Folder);
  for (const auto &[Name, Value] : Config.Macros)
    if (!is_contained({"CUDA_VERSION", "CUDART_VERSION"}, Name) &&
        !StringRef(Name).starts_with("__CUDA"))
      Add("-D", Twine(Name) + "=" + Value);
  for (const MacroSetting &Macro : Given.Macros)
    Add(Macro.Value ? "-D" : "-U",
        Macro.Name + (Macro.Value ? "=" + *Macro.Value : ""));
  for (StringRef Header : Given.ForcedIncludes)
    Add("--pre-include=", Header);
  return Flags;
}

/// Takes back the source's macros that would change a reproducer's own words.
static std::string undefinitionsFor(const ParseContext &Context,
                                    const ParseResult &Parsed) {
  std::string Text;
  for (StringRef Word : {"Array", "Bytes", "at", "contents", "fill", "keep",
                         "launch", "point", "real", "set", "upload"})
    if (any_of(make_first_range(Parsed.Visible.Files), [&](StringRef File) {
          return StringRef(Context.Space.store().get(File).text())
              .contains(("define " + Word).str());
        }))
      Text += ("#undef " + Word + "\n").str();
  return Text;
}

void addBuildToReproducers(const ParseContext &Context,
                           const Configuration &Config,
                           const ParseResult &Parsed, UnitReport &Report) {
  if (Report.Findings.empty())
    return;
  std::vector<std::string> Flags = nvccFlagsOf(Context, Config, Parsed);
  std::string Undefinitions = undefinitionsFor(Context, Parsed);
  auto Complete = [&](std::optional<Reproducer> &Proof) {
    if (!Proof)
      return;
    if (Context.IsFragment)
      Proof = Reproducer{"its kernel stands in a string, which no #include "
                         "can name"};
    else if (!Config.Repairs.empty())
      Proof = Reproducer{"its source does not compile as it stands"};
    if (!Proof->Refusal.empty())
      return;
    Proof->Sources = {Context.Parsed.Path};
    append_range(Proof->Sources, Config.ClassHeaders);
    Proof->Flags = Flags;
    Proof->Declarations.insert(0, Undefinitions);
    Proof->MissingHeaders.assign(Parsed.MissingHeaders.begin(),
                                 Parsed.MissingHeaders.end());
    // The stand-ins have one target, whatever __CUDA_ARCH__ is.
    if (Config.Target > Proof->Architecture || !Proof->Architecture) {
      Proof->Architecture = Config.Target;
      Proof->IsSpecific = false;
    }
  };
  for (Finding &Found : Report.Findings) {
    Complete(Found.Proof);
    for (Finding &Follower : Found.Followers)
      Complete(Follower.Proof);
  }
}

} // namespace warplint
