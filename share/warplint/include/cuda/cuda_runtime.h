// The runtime API.
#pragma once
#include "vector_types.h"
#pragma clang force_cuda_host_device begin

#define CUDART_VERSION 12080
// Programs test these to learn which parts of the toolkit were included.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

typedef enum cudaError {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorInitializationError,
  cudaErrorCudartUnloading,
  cudaErrorInvalidConfiguration = 9,
  cudaErrorInvalidSymbol = 13,
  cudaErrorInvalidDevicePointer = 17,
  cudaErrorInvalidMemcpyDirection = 21,
  cudaErrorInsufficientDriver = 35,
  cudaErrorInvalidDeviceFunction = 98,
  cudaErrorNoDevice = 100,
  cudaErrorInvalidDevice,
  cudaErrorNoKernelImageForDevice = 209,
  cudaErrorUnsupportedLimit = 215,
  cudaErrorInvalidResourceHandle = 400,
  cudaErrorNotReady = 600,
  cudaErrorIllegalAddress = 700,
  cudaErrorLaunchOutOfResources,
  cudaErrorLaunchTimeout,
  cudaErrorPeerAccessAlreadyEnabled = 704,
  cudaErrorPeerAccessNotEnabled,
  cudaErrorAssert = 710,
  cudaErrorLaunchFailure = 719,
  cudaErrorCooperativeLaunchTooLarge,
  cudaErrorNotSupported = 801,
  cudaErrorGraphExecUpdateFailure = 910,
  cudaErrorUnknown = 999
} cudaError_t;
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock = 1,
  cudaDevAttrMaxBlockDimX,
  cudaDevAttrMaxBlockDimY,
  cudaDevAttrMaxBlockDimZ,
  cudaDevAttrMaxGridDimX,
  cudaDevAttrMaxGridDimY,
  cudaDevAttrMaxGridDimZ,
  cudaDevAttrMaxSharedMemoryPerBlock,
  cudaDevAttrTotalConstantMemory,
  cudaDevAttrWarpSize,
  cudaDevAttrMaxPitch,
  cudaDevAttrMaxRegistersPerBlock,
  cudaDevAttrClockRate,
  cudaDevAttrTextureAlignment,
  cudaDevAttrGpuOverlap,
  cudaDevAttrMultiProcessorCount,
  cudaDevAttrKernelExecTimeout,
  cudaDevAttrIntegrated,
  cudaDevAttrCanMapHostMemory,
  cudaDevAttrComputeMode,
  cudaDevAttrConcurrentKernels = 31,
  cudaDevAttrEccEnabled,
  cudaDevAttrPciBusId,
  cudaDevAttrPciDeviceId,
  cudaDevAttrMemoryClockRate = 36,
  cudaDevAttrGlobalMemoryBusWidth,
  cudaDevAttrL2CacheSize,
  cudaDevAttrMaxThreadsPerMultiProcessor,
  cudaDevAttrAsyncEngineCount,
  cudaDevAttrUnifiedAddressing,
  cudaDevAttrComputeCapabilityMajor = 75,
  cudaDevAttrComputeCapabilityMinor,
  cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81,
  cudaDevAttrMaxRegistersPerMultiprocessor,
  cudaDevAttrManagedMemory,
  cudaDevAttrSingleToDoublePrecisionPerfRatio = 87,
  cudaDevAttrPageableMemoryAccess,
  cudaDevAttrConcurrentManagedAccess,
  cudaDevAttrCooperativeLaunch = 95,
  cudaDevAttrCooperativeMultiDeviceLaunch,
  cudaDevAttrMaxSharedMemoryPerBlockOptin,
  cudaDevAttrMaxBlocksPerMultiprocessor = 106,
  cudaDevAttrMemoryPoolsSupported = 115,
  cudaDevAttrClusterLaunch = 120
};
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout,
  cudaFuncAttributeNonPortableClusterSizeAllowed = 14
};
enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};
enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1,
  cudaSharedmemCarveoutMaxShared = 100
};
enum cudaLimit {
  cudaLimitStackSize,
  cudaLimitPrintfFifoSize,
  cudaLimitMallocHeapSize,
  cudaLimitDevRuntimeSyncDepth,
  cudaLimitDevRuntimePendingLaunchCount,
  cudaLimitMaxL2FetchGranularity,
  cudaLimitPersistingL2CacheSize
};
enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};
enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
};
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType {
  cudaMemLocationTypeInvalid,
  cudaMemLocationTypeDevice,
  cudaMemLocationTypeHost
};
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };
enum cudaAccessProperty {
  cudaAccessPropertyNormal,
  cudaAccessPropertyStreaming,
  cudaAccessPropertyPersisting
};
enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed
};
enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone,
  cudaStreamCaptureStatusActive,
  cudaStreamCaptureStatusInvalidated
};
enum cudaGraphNodeType {
  cudaGraphNodeTypeKernel,
  cudaGraphNodeTypeMemcpy,
  cudaGraphNodeTypeMemset,
  cudaGraphNodeTypeHost
};
enum cudaGraphExecUpdateResult { cudaGraphExecUpdateSuccess, cudaGraphExecUpdateError };
enum cudaDriverEntryPointQueryResult {
  cudaDriverEntryPointSuccess,
  cudaDriverEntryPointSymbolNotFound
};
enum cudaLaunchAttributeID {
  cudaLaunchAttributeIgnore,
  cudaLaunchAttributeAccessPolicyWindow,
  cudaLaunchAttributeCooperative,
  cudaLaunchAttributeClusterDimension = 4,
  cudaLaunchAttributeClusterSchedulingPolicyPreference,
  cudaLaunchAttributeProgrammaticStreamSerialization,
  cudaLaunchAttributeProgrammaticEvent,
  cudaLaunchAttributePriority,
  cudaLaunchAttributePreferredClusterDimension = 11,
  cudaLaunchAttributeLaunchCompletionEvent
};
typedef enum cudaDataType_t {
  CUDA_R_32F,
  CUDA_R_64F,
  CUDA_R_16F,
  CUDA_R_8I,
  CUDA_C_32F,
  CUDA_C_64F,
  CUDA_C_16F,
  CUDA_C_8I,
  CUDA_R_8U,
  CUDA_C_8U,
  CUDA_R_32I,
  CUDA_C_32I,
  CUDA_R_32U,
  CUDA_C_32U,
  CUDA_R_16BF,
  CUDA_C_16BF,
  CUDA_R_8F_E4M3 = 28,
  CUDA_R_8F_E5M2
} cudaDataType;
enum : unsigned {
  cudaStreamDefault = 0,
  cudaStreamNonBlocking = 1,
  cudaEventDefault = 0,
  cudaEventBlockingSync = 1,
  cudaEventDisableTiming = 2,
  cudaEventInterprocess = 4,
  cudaHostAllocDefault = 0,
  cudaHostAllocPortable = 1,
  cudaHostAllocMapped = 2,
  cudaHostAllocWriteCombined = 4,
  cudaHostRegisterDefault = 0,
  cudaHostRegisterPortable = 1,
  cudaHostRegisterMapped = 2,
  cudaHostRegisterReadOnly = 8,
  cudaMemAttachGlobal = 1,
  cudaMemAttachHost = 2,
  cudaMemAttachSingle = 4,
  cudaDeviceScheduleAuto = 0,
  cudaDeviceScheduleSpin = 1,
  cudaDeviceScheduleYield = 2,
  cudaDeviceScheduleBlockingSync = 4,
  cudaDeviceBlockingSync = 4,
  cudaDeviceMapHost = 8,
  cudaIpcMemLazyEnablePeerAccess = 1,
  cudaOccupancyDefault = 0,
  cudaOccupancyDisableCachingOverride = 1,
  cudaEnableDefault = 0
};
enum cudaGraphicsMapFlags {
  cudaGraphicsMapFlagsNone,
  cudaGraphicsMapFlagsReadOnly,
  cudaGraphicsMapFlagsWriteDiscard
};
enum cudaGraphicsRegisterFlags {
  cudaGraphicsRegisterFlagsNone,
  cudaGraphicsRegisterFlagsReadOnly,
  cudaGraphicsRegisterFlagsWriteDiscard
};
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct cudaArray *cudaArray_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef void (*cudaHostFn_t)(void *);
typedef struct CUuuid_st {
  char bytes[16];
} cudaUUID_t;
struct cudaIpcMemHandle_t {
  char reserved[64];
};
struct cudaIpcEventHandle_t {
  char reserved[64];
};

struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      reservedSharedMemPerBlock, totalConstMem, memPitch, textureAlignment, texturePitchAlignment;
  int warpSize, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], major, minor,
      multiProcessorCount, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, regsPerBlock,
      regsPerMultiprocessor, l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize,
      clockRate, memoryClockRate, memoryBusWidth, computeMode, deviceOverlap, asyncEngineCount,
      kernelExecTimeoutEnabled, integrated, canMapHostMemory, concurrentKernels, ECCEnabled,
      pciBusID, pciDeviceID, pciDomainID, tccDriver, unifiedAddressing, managedMemory,
      concurrentManagedAccess, pageableMemoryAccess, isMultiGpuBoard, cooperativeLaunch,
      cooperativeMultiDeviceLaunch, clusterLaunch, streamPrioritiesSupported,
      computePreemptionSupported, memoryPoolsSupported, maxTexture1D, maxTexture1DLinear,
      maxTexture2D[2], maxTexture3D[3];
};
struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes,
      preferredShmemCarveout;
};
struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
};
struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};
typedef struct CUexternalMemory_st *cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;
typedef unsigned long long cudaGraphConditionalHandle;
void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
cudaGraphExec_t cudaGetCurrentGraphExec();
struct cudaExtent {
  size_t width, height, depth;
};
struct cudaPos {
  size_t x, y, z;
};
struct cudaPitchedPtr {
  void *ptr;
  size_t pitch, xsize, ysize;
};
constexpr cudaExtent make_cudaExtent(size_t __w, size_t __h, size_t __d) { return {__w, __h, __d}; }
constexpr cudaPos make_cudaPos(size_t __x, size_t __y, size_t __z) { return {__x, __y, __z}; }
constexpr cudaPitchedPtr make_cudaPitchedPtr(void *__p, size_t __pitch, size_t __x, size_t __y) {
  return {__p, __pitch, __x, __y};
}
struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};
struct cudaKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
};
struct cudaMemsetParams {
  void *dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
};
struct cudaHostNodeParams {
  cudaHostFn_t fn;
  void *userData;
};
struct cudaGraphExecUpdateResultInfo {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode, errorFromNode;
};
struct cudaAccessPolicyWindow {
  void *base_ptr;
  size_t num_bytes;
  float hitRatio;
  cudaAccessProperty hitProp, missProp;
};
typedef union cudaLaunchAttributeValue {
  char pad[64];
  cudaAccessPolicyWindow accessPolicyWindow;
  int cooperative, programmaticStreamSerializationAllowed, priority;
  struct {
    cudaEvent_t event;
    int flags;
  } launchCompletionEvent;
  struct {
    unsigned x, y, z;
  } clusterDim, preferredClusterDim;
} cudaStreamAttrValue, cudaKernelNodeAttrValue;
#define cudaStreamAttributeAccessPolicyWindow cudaLaunchAttributeAccessPolicyWindow
struct cudaLaunchAttribute {
  cudaLaunchAttributeID id;
  cudaLaunchAttributeValue val;
};
struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute *attrs;
  unsigned numAttrs;
};

// Clang turns <<<>>> into one of these, by the toolkit version it assumes.
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);
// Clang 22 uses these for a launch in device code, and with -fgpu-rdc in any lambda.
extern "C" cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned = 0, cudaStream_t = 0);
extern "C" void *cudaGetParameterBuffer(size_t, size_t);

cudaError_t cudaLaunchKernel(const void *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0),
    cudaLaunchCooperativeKernel(const void *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0),
    cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *, void **);
template <class _Fn>
cudaError_t cudaLaunchKernel(_Fn *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
template <class _Fn>
cudaError_t cudaLaunchCooperativeKernel(_Fn *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
template <class... _Ps, class... _As>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *, void (*)(_Ps...), _As &&...);

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *, int),
    cudaDeviceGetAttribute(int *, cudaDeviceAttr, int), cudaGetDevice(int *),
    cudaGetDeviceCount(int *), cudaSetDevice(int), cudaGetLastError(), cudaPeekAtLastError(),
    cudaDeviceSynchronize(), cudaFree(void *), cudaFreeHost(void *), cudaMalloc(void **, size_t),
    cudaMemcpy(void *, const void *, size_t, cudaMemcpyKind),
    cudaMemcpyAsync(void *, const void *, size_t, cudaMemcpyKind = cudaMemcpyDefault,
                    cudaStream_t = 0),
    cudaMemset(void *, int, size_t), cudaMemsetAsync(void *, int, size_t, cudaStream_t = 0);
const char *cudaGetErrorString(cudaError_t), *cudaGetErrorName(cudaError_t);
template <class _Tp> cudaError_t cudaMalloc(_Tp **, size_t);
template <class _Tp> cudaError_t cudaMallocManaged(_Tp **, size_t, unsigned = cudaMemAttachGlobal);
template <class _Tp>
cudaError_t cudaMemcpyToSymbol(const _Tp &, const void *, size_t, size_t = 0,
                               cudaMemcpyKind = cudaMemcpyHostToDevice);
template <class _Tp>
cudaError_t cudaMemcpyToSymbolAsync(const _Tp &, const void *, size_t, size_t = 0,
                                    cudaMemcpyKind = cudaMemcpyHostToDevice, cudaStream_t = 0);
template <class _Tp>
cudaError_t cudaMemcpyFromSymbol(void *, const _Tp &, size_t, size_t = 0,
                                 cudaMemcpyKind = cudaMemcpyDeviceToHost);
template <class _Tp>
cudaError_t cudaMemcpyFromSymbolAsync(void *, const _Tp &, size_t, size_t = 0,
                                      cudaMemcpyKind = cudaMemcpyDeviceToHost, cudaStream_t = 0);
template <class _Fn> cudaError_t cudaFuncSetAttribute(_Fn *, cudaFuncAttribute, int);
template <class _Fn> cudaError_t cudaFuncSetCacheConfig(_Fn *, cudaFuncCache);
template <class _Fn> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *, _Fn *);
template <class _Fn>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, _Fn, int, size_t);
template <class _Fn>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *, _Fn, int, size_t,
                                                                   unsigned);
template <class _Fn>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *, int *, _Fn, size_t = 0, int = 0);
template <class _Fn>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *, int *, _Fn, __anything, int = 0);

typedef cudaError_t __cuda_function(...);
__cuda_function cudaDeviceReset, cudaThreadSynchronize, cudaThreadExit, cudaChooseDevice,
    cudaSetDeviceFlags, cudaGetDeviceFlags, cudaDeviceSetLimit, cudaDeviceGetLimit,
    cudaDeviceSetCacheConfig, cudaDeviceSetSharedMemConfig, cudaFuncSetSharedMemConfig,
    cudaDeviceCanAccessPeer, cudaDeviceEnablePeerAccess, cudaDeviceDisablePeerAccess,
    cudaDeviceGetP2PAttribute, cudaDeviceGetPCIBusId, cudaDeviceGetStreamPriorityRange,
    cudaDriverGetVersion, cudaRuntimeGetVersion, cudaGetDriverEntryPoint,
    cudaGetDriverEntryPointByVersion, cudaProfilerStart, cudaProfilerStop,
    cudaCtxResetPersistingL2Cache, cudaOccupancyMaxActiveClusters,
    cudaOccupancyMaxPotentialClusterSize, cudaOccupancyAvailableDynamicSMemPerBlock;
__cuda_function cudaMallocHost, cudaHostAlloc, cudaMallocPitch, cudaMalloc3D, cudaMallocAsync,
    cudaMallocFromPoolAsync, cudaFreeAsync, cudaHostRegister, cudaHostUnregister,
    cudaHostGetDevicePointer, cudaMemGetInfo, cudaMemAdvise, cudaMemPrefetchAsync,
    cudaPointerGetAttributes, cudaGetSymbolAddress, cudaGetSymbolSize, cudaMemcpy2D,
    cudaMemcpy2DAsync, cudaMemcpy3D, cudaMemcpy3DAsync, cudaMemcpyPeer, cudaMemcpyPeerAsync,
    cudaMemset2D, cudaMemset2DAsync, cudaMemset3D, cudaDeviceGetDefaultMemPool, cudaMemPoolCreate,
    cudaMemPoolDestroy, cudaMemPoolSetAttribute, cudaMemPoolTrimTo, cudaIpcGetMemHandle,
    cudaIpcOpenMemHandle, cudaIpcCloseMemHandle, cudaIpcGetEventHandle, cudaIpcOpenEventHandle;
__cuda_function cudaStreamCreate, cudaStreamCreateWithFlags, cudaStreamCreateWithPriority,
    cudaStreamDestroy, cudaStreamSynchronize, cudaStreamQuery, cudaStreamWaitEvent,
    cudaStreamAddCallback, cudaStreamAttachMemAsync, cudaStreamSetAttribute, cudaStreamBeginCapture,
    cudaStreamEndCapture, cudaStreamIsCapturing, cudaStreamGetCaptureInfo,
    cudaThreadExchangeStreamCaptureMode, cudaLaunchHostFunc, cudaEventCreate,
    cudaEventCreateWithFlags, cudaEventDestroy, cudaEventRecord, cudaEventQuery,
    cudaEventSynchronize, cudaEventElapsedTime;
__cuda_function cudaGraphCreate, cudaGraphClone, cudaGraphDestroy, cudaGraphInstantiate,
    cudaGraphInstantiateWithFlags, cudaGraphUpload, cudaGraphLaunch, cudaGraphExecUpdate,
    cudaGraphExecDestroy, cudaGraphGetNodes, cudaGraphNodeGetType, cudaGraphAddKernelNode,
    cudaGraphAddMemcpyNode, cudaGraphAddMemcpyNode1D, cudaGraphAddMemsetNode, cudaGraphAddHostNode,
    cudaGraphAddEmptyNode, cudaGraphAddDependencies, cudaGraphKernelNodeGetParams,
    cudaGraphKernelNodeSetParams, cudaGraphExecKernelNodeSetParams, cudaGraphDebugDotPrint;
__cuda_function cudaGraphicsGLRegisterBuffer, cudaGraphicsGLRegisterImage, cudaGraphicsMapResources,
    cudaGraphicsUnmapResources, cudaGraphicsResourceGetMappedPointer,
    cudaGraphicsSubResourceGetMappedArray, cudaGraphicsResourceSetMapFlags,
    cudaGraphicsUnregisterResource;

#pragma clang force_cuda_host_device end
