#include "Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace warplint {

bool isStream(StringRef Path) {
  // /dev/stdout may lead to a regular file, which the shell has open.
  bool IsSpecial = false;
  return (!fs::is_other(Path, IsSpecial) && IsSpecial) ||
         Path == "/dev/stdout" || Path == "/dev/stderr" ||
         Path.starts_with("/dev/fd/");
}

static std::string followLinks(StringRef Path) {
  SmallString<256> Real;
  return (fs::real_path(Path, Real) ? Path : Real.str()).str();
}

static Expected<fs::TempFile> createBeside(StringRef Path) {
  return fs::TempFile::create(Path + ".%%%%%%.tmp");
}

static Error writeAll(raw_fd_ostream &Out, StringRef Text) {
  Out << Text;
  Out.flush();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return errorCodeToError(Failure);
}

Expected<std::string> readWholeFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Error checkWritable(StringRef Path) {
  if (fs::is_directory(Path))
    return errorCodeToError(std::make_error_code(std::errc::is_a_directory));
  if (fs::exists(Path))
    if (std::error_code Denied = fs::access(Path, fs::AccessMode::Write))
      return errorCodeToError(Denied);
  if (isStream(Path))
    return Error::success();
  Expected<fs::TempFile> Trial = createBeside(followLinks(Path));
  return Trial ? Trial->discard() : Trial.takeError();
}

/// A temporary file beside Target, with Text and Target's permissions.
static Expected<fs::TempFile> writeBeside(StringRef Target, StringRef Text) {
  Expected<fs::TempFile> Temporary = createBeside(Target);
  if (!Temporary)
    return Temporary.takeError();
  raw_fd_ostream Out(Temporary->FD, /*shouldClose=*/false);
  Error Failure = writeAll(Out, Text);
  if (ErrorOr<fs::perms> Old = fs::getPermissions(Target); Old && !Failure)
    Failure = errorCodeToError(fs::setPermissions(Temporary->FD, *Old));
  if (Failure)
    return joinErrors(std::move(Failure), Temporary->discard());
  return Temporary;
}

static Error overwrite(StringRef Path, StringRef Text) {
  int Descriptor = -1;
  if (std::error_code Failure =
          fs::openFileForWrite(Path, Descriptor, fs::CD_OpenExisting))
    return errorCodeToError(Failure);
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  if (Error Failure = writeAll(Out, Text))
    return Failure;
  return errorCodeToError(fs::resize_file(Descriptor, Text.size()));
}

Error replaceFile(StringRef Path, StringRef Text) {
  if (isStream(Path)) {
    std::error_code Failure;
    raw_fd_ostream Out(Path, Failure, fs::OF_Append);
    return Failure ? errorCodeToError(Failure) : writeAll(Out, Text);
  }

  std::string Target = followLinks(Path);
  Expected<fs::TempFile> Temporary = writeBeside(Target, Text);
  return Temporary ? Temporary->keep(Target) : Temporary.takeError();
}

Error rewriteFile(StringRef Path, StringRef Text) {
  std::string Target = followLinks(Path);
  fs::file_status Old;
  if (std::error_code Failure = fs::status(Target, Old))
    return errorCodeToError(Failure);
  // Even if it is not kept, it shows that the disk has room.
  Expected<fs::TempFile> Temporary = writeBeside(Target, Text);
  if (!Temporary)
    return Temporary.takeError();
  if (Old.getLinkCount() == 1 &&
      ::fchown(Temporary->FD, Old.getUser(), Old.getGroup()) == 0)
    return Temporary->keep(Target);
  if (Error Failure = Temporary->discard())
    return Failure;
  return overwrite(Target, Text);
}

} // namespace warplint
