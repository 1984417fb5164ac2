// The Language Server Protocol's framing, over a pair of file descriptors.

#ifndef WARPLINT_EDITOR_CHANNEL_H
#define WARPLINT_EDITOR_CHANNEL_H

#include "llvm/Support/JSON.h"

namespace warplint {

/// One thread may receive while another sends.
class Channel {
public:
  Channel(int Input, int Output) : Input(Input), Output(Output) {}

  /// The next message's body. None once the other side has closed.
  std::optional<std::string> receive();

  /// Does nothing if the other side has closed: receive() will tell.
  void sendText(llvm::StringRef Body) const;
  void send(const llvm::json::Value &Message) const;
  void notify(llvm::StringRef Method, llvm::json::Object Parameters) const;

  void closeOutput() const;

private:
  bool readMore();
  std::optional<std::string> readLine();

  int Input, Output;
  std::string Buffered;
};

/// The value at Path within nested objects, or null.
const llvm::json::Value &lookup(const llvm::json::Value &Root,
                                llvm::ArrayRef<llvm::StringRef> Path);

} // namespace warplint

#endif
