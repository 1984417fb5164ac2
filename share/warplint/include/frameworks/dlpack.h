// DLPack's description of a tensor.
#pragma once
#pragma clang system_header
#include <cstdint>

enum DLDeviceType : int32_t { kDLCPU = 1, kDLCUDA, kDLCUDAHost, kDLROCM = 10, kDLCUDAManaged = 13 };
struct DLDevice {
  DLDeviceType device_type;
  int32_t device_id;
};
enum DLDataTypeCode {
  kDLInt,
  kDLUInt,
  kDLFloat,
  kDLOpaqueHandle,
  kDLBfloat,
  kDLComplex,
  kDLBool,
  kDLFloat8_e4m3fn = 10,
  kDLFloat8_e4m3fnuz,
  kDLFloat8_e5m2,
  kDLFloat8_e5m2fnuz,
  kDLFloat8_e8m0fnu,
  kDLFloat6_e2m3fn,
  kDLFloat6_e3m2fn,
  kDLFloat4_e2m1fn
};
struct DLDataType {
  uint8_t code, bits;
  uint16_t lanes;
};
struct DLTensor {
  void *data;
  DLDevice device;
  int32_t ndim;
  DLDataType dtype;
  int64_t *shape, *strides;
  uint64_t byte_offset;
};
struct DLManagedTensor {
  DLTensor dl_tensor;
  void *manager_ctx;
  void (*deleter)(DLManagedTensor *);
};
