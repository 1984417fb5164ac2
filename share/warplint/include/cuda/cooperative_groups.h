// Cooperative groups. warplint knows them by name, but for those that have a body here.
#pragma once
#define _COOPERATIVE_GROUPS_H_
#define _CG_ASM_PTR_CONSTRAINT "l"
#pragma clang force_cuda_host_device begin

namespace cooperative_groups {
class thread_group {
  unsigned __mask, __sort;

public:
  void sync() const;
  unsigned long long size() const, num_threads() const, thread_rank() const;
};

class thread_block : public thread_group {
public:
  struct arrival_token {};
  static void sync();
  static unsigned size(), num_threads(), thread_rank();
  static dim3 group_index(), thread_index(), group_dim(), dim_threads();
  arrival_token barrier_arrive() const;
  void barrier_wait(arrival_token &&) const;
};

class grid_group : public thread_group {
public:
  using arrival_token = unsigned;
  void sync() const;
  bool is_valid() const;
  static unsigned long long size(), num_threads(), thread_rank(), num_blocks(), block_rank(),
      num_clusters(), cluster_rank();
  static dim3 group_dim(), dim_blocks(), dim_threads(), block_index(), thread_index(),
      dim_clusters(), cluster_index();
  arrival_token barrier_arrive() const;
  void barrier_wait(arrival_token &&) const;
};

class cluster_group : public thread_group {
public:
  struct arrival_token {};
  static void sync(), barrier_wait(), barrier_wait(arrival_token &&);
  static arrival_token barrier_arrive();
  static unsigned size(), num_threads(), thread_rank(), num_blocks(), block_rank(),
      query_shared_rank(const void *);
  static dim3 dim_blocks(), dim_threads(), block_index(), thread_index();
  template <class _Tp> static _Tp *map_shared_rank(_Tp *, int);
};

#define __WARPLINT_WARP_GROUP_MEMBERS \
  void sync() const; \
  unsigned thread_rank() const, meta_group_rank() const, meta_group_size() const, \
      ballot(int) const; \
  int any(int) const, all(int) const; \
  template <class _Tp> _Tp shfl(_Tp, int) const; \
  template <class _Tp> _Tp shfl_up(_Tp, unsigned) const; \
  template <class _Tp> _Tp shfl_down(_Tp, unsigned) const; \
  template <class _Tp> unsigned match_any(_Tp) const; \
  template <class _Tp> unsigned match_all(_Tp, int &) const;

class coalesced_group : public thread_group {
public:
  __WARPLINT_WARP_GROUP_MEMBERS
  unsigned size() const, num_threads() const;
};

template <unsigned _Size, class _Parent = void> class thread_block_tile : public thread_group {
public:
  template <class _Other> thread_block_tile(const thread_block_tile<_Size, _Other> &);
  __WARPLINT_WARP_GROUP_MEMBERS
  template <class _Tp> _Tp shfl_xor(_Tp, unsigned) const;
  // Programs use these as constants.
  static constexpr unsigned size() { return _Size; }
  static constexpr unsigned num_threads() { return _Size; }
};

template <unsigned = 1024> struct block_tile_memory {};

thread_block this_thread_block();
template <unsigned _Size> thread_block this_thread_block(block_tile_memory<_Size> &);
grid_group this_grid();
cluster_group this_cluster();
coalesced_group coalesced_threads();
thread_block_tile<1> this_thread();
template <unsigned _Size, class _Parent>
thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &);
thread_group tiled_partition(const thread_group &, unsigned);
coalesced_group tiled_partition(const coalesced_group &, unsigned);
template <class _Group, class _Label> coalesced_group labeled_partition(const _Group &, _Label);
template <class _Group> coalesced_group binary_partition(const _Group &, bool);

template <class _Group> void sync(const _Group &);
template <class _Group> void synchronize(const _Group &);
template <class _Group> unsigned thread_rank(const _Group &);
template <class _Group> unsigned group_size(const _Group &);

template <class _Tp> struct plus {
  _Tp operator()(_Tp, _Tp) const;
};
template <class _Tp> struct less {
  _Tp operator()(_Tp, _Tp) const;
};
template <class _Tp> struct greater {
  _Tp operator()(_Tp, _Tp) const;
};
template <class _Tp> struct bit_and {
  _Tp operator()(_Tp, _Tp) const;
};
template <class _Tp> struct bit_or {
  _Tp operator()(_Tp, _Tp) const;
};
template <class _Tp> struct bit_xor {
  _Tp operator()(_Tp, _Tp) const;
};
template <class _Group, class _Tp> _Tp reduce(const _Group &, _Tp, __anything);
template <class _Group, class _Tp> _Tp inclusive_scan(const _Group &, _Tp, __anything = {});
template <class _Group, class _Tp> _Tp exclusive_scan(const _Group &, _Tp, __anything = {});
template <class _Group, class _To, class _Tp,
          class = std::enable_if_t<!std::is_pointer_v<std::decay_t<_To>>>>
void reduce_store_async(const _Group &, _To &&, _Tp, __anything);
template <class _Group, class _To, class _Tp>
void reduce_update_async(const _Group &, _To &&, _Tp, __anything);
template <class _Group, class _To, class _Tp>
_Tp inclusive_scan_update(const _Group &, _To &&, _Tp, __anything = {});
template <class _Group, class _To, class _Tp>
_Tp exclusive_scan_update(const _Group &, _To &&, _Tp, __anything = {});
template <class _Group, class _Fn, class... _As>
__WARPLINT_MODEL void invoke_one(const _Group &__group, _Fn &&__function, _As &&...__arguments) {
  if (__group.thread_rank() == 0)
    __function(static_cast<_As &&>(__arguments)...);
}
template <class _Group, class _Fn, class... _As>
__WARPLINT_MODEL std::invoke_result_t<_Fn, _As...>
invoke_one_broadcast(const _Group &__group, _Fn &&__function, _As &&...__arguments) {
  using _Result = std::invoke_result_t<_Fn, _As...>;
  // It need not have a default constructor.
  alignas(_Result) int __words[(sizeof(_Result) + 3) / 4] = {};
  _Result &__result = *reinterpret_cast<_Result *>(__words);
  if (__group.thread_rank() == 0)
    __result = __function(static_cast<_As &&>(__arguments)...);
  return __group.shfl(__result, 0);
}

template <class _Group>
__WARPLINT_MODEL void memcpy_async(const _Group &__group, void *__to, const void *__from,
                                   size_t __bytes) {
  __warplint_copy_together(__group, __to, __from, __bytes);
  asm volatile("cp.async.commit_group;");
}
template <class _Group, class _Tp>
__WARPLINT_MODEL void memcpy_async(const _Group &__group, _Tp *__to, size_t __room,
                                   const _Tp *__from, size_t __count) {
  memcpy_async(__group, __to, __from, sizeof(_Tp) * (__room < __count ? __room : __count));
}
// Which thread stores the result is not specified.
template <class _Group, class _Tp, class _Up, class _Fn>
__WARPLINT_MODEL void reduce_store_async(const _Group &__group, _Tp *__to, _Up __own, _Fn __op) {
  _Up __total = reduce(__group, __own, __op);
  if (__group.thread_rank() == 0)
    *__to = __total;
}
template <class _Group> void wait(const _Group &);
template <unsigned _Stage, class _Group> void wait_prior(const _Group &);

namespace details {
bool bar_has_flipped(unsigned, unsigned);
}

namespace experimental {
using cooperative_groups::block_tile_memory, cooperative_groups::this_thread_block,
    cooperative_groups::tiled_partition;
}
} // namespace cooperative_groups

#pragma clang force_cuda_host_device end
