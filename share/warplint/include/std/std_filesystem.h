// <filesystem>.
#pragma once
#include "std_streams.h"
#pragma clang force_cuda_host_device begin

namespace std::filesystem {
struct path {
  path();
  path(const char *);
  path(const std::string &);
  operator std::string() const;
  std::string string() const;
  const char *c_str() const;
  bool empty() const, operator==(const path &) const, operator!=(const path &) const;
  path filename() const, stem() const, extension() const,
      parent_path() const, operator/(const path &) const, &operator/=(const path &);
};
ostream &operator<<(ostream &, const path &);
struct directory_entry {
  filesystem::path path() const;
  bool is_regular_file() const, is_directory() const;
};
vector<directory_entry> directory_iterator(const path &),
    recursive_directory_iterator(const path &);
bool exists(const path &), is_directory(const path &), is_regular_file(const path &),
    create_directory(const path &), create_directories(const path &), remove(const path &);
path current_path(), absolute(const path &), canonical(const path &), temp_directory_path();
uintmax_t file_size(const path &);
} // namespace std::filesystem

#pragma clang force_cuda_host_device end
