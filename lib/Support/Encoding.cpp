#include "Support/Encoding.h"
#include "Support/Files.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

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

Expected<DecodedText> decode(StringRef Bytes) {
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (!hasUTF16ByteOrderMark(Raw))
    return DecodedText{Bytes.str()};
  DecodedText Decoded{"", Bytes.front() == '\xff' ? Encoding::Utf16Little
                                                  : Encoding::Utf16Big};
  if (!convertUTF16ToUTF8String(Raw, Decoded.Text))
    return createStringError("it is marked as UTF-16 but is not valid");
  return Decoded;
}

} // namespace

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

Expected<DecodedText> decodeSource(StringRef Bytes) {
  if (Error TooLarge = checkSize(Bytes.size()))
    return TooLarge;
  Expected<DecodedText> Source = decode(Bytes);
  // Some editors pad the end of a file.
  if (Source && StringRef(Source->Text).rtrim('\0').contains('\0'))
    return createStringError("it holds NUL bytes: it is binary, UTF-32, or "
                             "UTF-16 with no byte order mark");
  return Source;
}

Expected<std::string> readDocument(StringRef Path) {
  Expected<std::string> Bytes = readWholeFile(Path);
  Expected<DecodedText> Document = Bytes ? decode(*Bytes) : Bytes.takeError();
  if (!Document)
    return Document.takeError();
  return withoutByteOrderMark(Document->Text).str();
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
  Expected<std::string> Bytes = readWholeFile(Path);
  return Bytes ? decodeSource(*Bytes) : Bytes.takeError();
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
