#include "Driver/Encoding.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace warplint {
namespace {

/// Generated tables in real code reach a few megabytes.
constexpr uint64_t MaxMegabytes = 32;

Error checkSize(uint64_t Size) {
  if (Size <= MaxMegabytes << 20)
    return Error::success();
  return createStringError("it is larger than the limit of " +
                           Twine(MaxMegabytes) + " MB");
}

} // namespace

Expected<DecodedText> decodeSource(StringRef Bytes) {
  if (Error TooLarge = checkSize(Bytes.size()))
    return TooLarge;
  DecodedText Source;
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (hasUTF16ByteOrderMark(Raw)) {
    Source.SavedAs =
        Bytes.front() == '\xff' ? Encoding::Utf16Little : Encoding::Utf16Big;
    if (!convertUTF16ToUTF8String(Raw, Source.Text))
      return createStringError("it is marked as UTF-16 but is not valid");
  } else {
    Source.Text = Bytes.str();
  }
  // Some editors pad the end of a file.
  if (StringRef(Source.Text).rtrim('\0').contains('\0'))
    return createStringError("it holds NUL bytes: it is binary, UTF-32, or "
                             "UTF-16 with no byte order mark");
  return Source;
}

Expected<DecodedText> readSource(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status))
    return errorCodeToError(Failure);
  // Reading a pipe or a device might never end.
  if (!sys::fs::is_regular_file(Status))
    return createStringError("it is not a regular file");
  if (Error TooLarge = checkSize(Status.getSize()))
    return TooLarge;
  auto Bytes = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return errorCodeToError(Bytes.getError());
  return decodeSource((*Bytes)->getBuffer());
}

std::string encodeSource(const DecodedText &Source) {
  if (Source.SavedAs == Encoding::Bytes)
    return Source.Text;
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(Source.Text, Units);
  Units.insert(Units.begin(), UNI_UTF16_BYTE_ORDER_MARK_NATIVE);
  std::string Bytes;
  for (UTF16 Unit : Units) {
    char Low = char(Unit & 0xff), High = char(Unit >> 8);
    if (Source.SavedAs == Encoding::Utf16Little)
      Bytes += {Low, High};
    else
      Bytes += {High, Low};
  }
  return Bytes;
}

} // namespace warplint
