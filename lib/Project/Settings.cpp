#include "Project/Settings.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;

namespace {

struct ProjectKeys {
  std::vector<std::string> Exclude, Flags;
};

} // namespace

template <> struct llvm::yaml::MappingTraits<ProjectKeys> {
  static void mapping(IO &Input, ProjectKeys &Read) {
    Input.mapOptional("Exclude", Read.Exclude);
    Input.mapOptional("Flags", Read.Flags);
  }
};

namespace warplint {

static void keepFirstProblem(const SMDiagnostic &Diagnostic, void *Kept) {
  auto &Problem = *static_cast<std::string *>(Kept);
  if (Problem.empty())
    Problem = ("line " + Twine(Diagnostic.getLineNo()) + ": " +
               Diagnostic.getMessage())
                  .str();
}

static Expected<ProjectFile> readProjectFile(StringRef Path) {
  Expected<DecodedText> Source = readSource(Path);
  if (!Source)
    return Source.takeError();
  ProjectKeys Read;
  std::string Problem;
  yaml::Input Input(Source->Text, nullptr, keepFirstProblem, &Problem);
  Input >> Read;
  if (Input.error())
    return createStringError(Problem);

  ProjectFile Project;
  StringRef Folder = sys::path::parent_path(Path);
  for (StringRef Pattern : Read.Exclude)
    Project.Excluded.add(Folder, Pattern);
  if (Error Failure = parseFlags(Read.Flags, Folder).moveInto(Project.Flags))
    return Failure;
  // A repository may come from anyone, and some of Clang's flags load code.
  if (!Project.Flags.Unrecognised.empty())
    return createStringError("unsupported flag '" +
                             Project.Flags.Unrecognised.front() + "'");
  return Project;
}

Expected<ProjectFile> ProjectFile::read(StringRef Path) {
  Expected<ProjectFile> Project = readProjectFile(Path);
  if (!Project)
    return createStringError(shownPath(Path) + ": " +
                             toString(Project.takeError()));
  return Project;
}

} // namespace warplint
