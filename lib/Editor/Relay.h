// Stands between an editor and clangd.
//
// clangd skips the bodies of functions in included headers, where most warp
// helpers live, so a check inside it would be blind to them. Instead, each CUDA
// buffer is given to the warplint command, and its findings join clangd's
// diagnostics on their way to the editor. The relay also tells clangd how to
// parse these buffers. All other messages pass through as they are.

#ifndef WARPLINT_EDITOR_RELAY_H
#define WARPLINT_EDITOR_RELAY_H

#include "Editor/Analyser.h"
#include "Editor/Channel.h"
#include "Editor/Diagnostics.h"

namespace warplint {

class Relay {
public:
  /// DatabaseDirectory is where the user said compile_commands.json is, if so.
  Relay(Channel &Editor, Channel &Clangd, std::string WarplintProgram,
        std::string DatabaseDirectory);

  /// Each runs until its side closes, on a thread of its own.
  void relayFromEditor();
  void relayFromClangd();

  /// Ends the analysis in progress and starts no other.
  void stop();

private:
  struct Tracked {
    Document Open;
    bool IsCuda = false;
    /// See doubtAbout().
    std::string Doubt;
    /// The latest request to the analyser, and whether Own answers it.
    uint64_t Ticket = 0;
    bool IsCurrent = false;
    Annotations Own;
    llvm::json::Array FromClangd;
  };

  /// A request for code actions that clangd has yet to answer.
  struct ActionRequest {
    std::string Path;
    int64_t FirstLine, LastLine;
  };

  void observeEditor(const llvm::json::Value &Message);
  void initialise(const llvm::json::Value &Message);
  void open(const llvm::json::Value &Parameters);
  void change(Tracked &File, const llvm::json::Value &Parameters);
  void adoptIfCuda(Tracked &File);
  void analyse(Tracked &File, std::chrono::milliseconds Delay);
  void noteActionRequest(const Tracked &File, const llvm::json::Value &Message);

  /// Whether it has dealt with the message, which then must not pass through.
  bool interceptClangd(llvm::json::Value &Message);
  bool takeDiagnostics(const llvm::json::Value &Parameters);
  bool addFixes(llvm::json::Value &Response);
  void noteColumnUnit(const llvm::json::Value &Result);

  void receive(const Analyser::Request &Answered,
               llvm::Expected<RunReport> Run);
  void publish(const Tracked &File);
  Tracked *find(const llvm::json::Value &Uri);

  Channel &Editor, &Clangd;
  const std::string WarplintProgram;
  std::string DatabaseDirectory;
  /// Compile commands that clangd must get ahead of the message in hand. Only
  /// the editor's thread writes to clangd, and never while it holds Mutex.
  llvm::json::Object NewCommands;

  /// Guards what follows, and writing to the editor.
  std::mutex Mutex;
  ClientAbilities Client;
  std::string InitialiseId;
  std::map<std::string, Tracked> Files;
  std::map<std::string, ActionRequest> ActionRequests;
  uint64_t LastTicket = 0;
  std::unique_ptr<Analyser> Background;
};

} // namespace warplint

#endif
