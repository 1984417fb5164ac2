# Any C++ file can be CUDA, a caller of CUDA, or a header of either: --affected sorts that out.
# warplint runs in parallel by itself, and one run reports a shared header once.

- id: warplint
  name: warplint
  description: Find warp-synchronous misuse in CUDA. Builds warplint on first use.
  language: python
  entry: warplint --affected
  files: &cuda-or-header (?i)\.(cu|cuh|h|hh|hpp|hxx|h\+\+|inl|inc|ipp|tpp|tcc|cc|cpp|cxx)$
  require_serial: true

- id: warplint-system
  name: warplint
  description: Find warp-synchronous misuse in CUDA, with the warplint on PATH.
  language: system
  entry: warplint --affected
  files: *cuda-or-header
  require_serial: true
