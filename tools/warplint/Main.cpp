// The warplint command.

#include "Driver/RunChecks.h"
#include "Driver/TidySettings.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace warplint;

namespace {

cl::OptionCategory Category("warplint options");
cl::list<std::string> Paths(cl::Positional, cl::desc("FILE..."), cl::OneOrMore,
                            cl::cat(Category));
cl::opt<bool> Strict("strict", cl::desc("Also report unconfirmed sites"),
                     cl::cat(Category));
cl::opt<std::string> Checks("checks", cl::desc("Globs of the checks to run"),
                            cl::cat(Category));
cl::list<std::string> Includes("I", cl::Prefix, cl::cat(Category));
cl::list<std::string> Defines("D", cl::Prefix, cl::cat(Category));

using UnitCallback = function_ref<void(clang::ASTContext &)>;

class Action : public clang::ASTFrontendAction {
public:
  explicit Action(UnitCallback Analyse) : Analyse(Analyse) {}

private:
  struct Consumer : clang::ASTConsumer {
    explicit Consumer(UnitCallback Analyse) : Analyse(Analyse) {}
    void HandleTranslationUnit(clang::ASTContext &Context) override {
      Analyse(Context);
    }
    UnitCallback Analyse;
  };
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, StringRef) override {
    return std::make_unique<Consumer>(Analyse);
  }
  UnitCallback Analyse;
};

void print(const Location &Where, StringRef Level, const Twine &Text) {
  outs() << Where.File << ':' << Where.Line << ':' << Where.Column << ": "
         << Level << ": " << Text << '\n';
}

} // namespace

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  if (!cl::ParseCommandLineOptions(Argc, Argv, "", &errs()))
    return 2;
  ExitOnError OrExit("warplint: ", 2);
  OrExit(validateCheckGlobs(Checks));
  unsigned Findings = 0, Kernels = 0, Verdicts[4] = {};
  bool Failed = false;
  for (const std::string &Given : Paths) {
    std::string Path = clang::tooling::getAbsolutePath(Given);
    auto Settings = OrExit(tidySettingsFor(Path, Checks, Strict));
    std::vector<std::string> Arguments = {
        "clang++",
        "-fsyntax-only",
        "-xcuda",
        "-std=gnu++17",
        "-w",
        "-UNDEBUG",
        "-ferror-limit=0",
        "--cuda-device-only",
        "--cuda-gpu-arch=sm_80",
        "-fgpu-rdc",
        "--cuda-path=/usr/local/cuda",
        "-isystem/usr/local/cuda/include/cccl",
        "-includeassert.h",
        "-includestdio.h",
        "-resource-dir=" WARPLINT_CLANG_RESOURCES,
        Path};
    for (const std::string &Folder : Includes)
      Arguments.push_back("-I" + Folder);
    for (const std::string &Macro : Defines)
      Arguments.push_back("-D" + Macro);
    std::optional<UnitReport> Report;
    auto Analyse = [&](clang::ASTContext &Context) {
      Report = runChecks(Context, Settings);
    };
    auto Files =
        makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions());
    clang::tooling::ToolInvocation(Arguments, std::make_unique<Action>(Analyse),
                                   Files.get())
        .run();
    Failed |= !Report;
    if (!Report)
      continue;
    for (const Finding &Found : Report->Findings) {
      print(Found.Where, "warning", Found.Message + " [" + Found.Check + "]");
      for (const Note &Step : Found.Notes)
        print(Step.Where, "note", Step.Message);
    }
    Findings += Report->Findings.size();
    Kernels += Report->Kernels.size();
    for (const SiteReport &Site : Report->Sites)
      ++Verdicts[unsigned(Site.Result)];
  }
  outs().flush();
  errs() << "warplint: " << Paths.size() << " files, " << Kernels
         << " kernels; sites: " << Verdicts[0] << " cleared, " << Verdicts[1]
         << " exercised, " << Verdicts[2] << " unconfirmed, " << Verdicts[3]
         << " witnessed\n";
  return Failed ? 2 : Findings != 0;
}
