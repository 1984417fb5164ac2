// Texture and surface objects, and the texture references of CUDA 11.
#pragma once
#pragma clang force_cuda_host_device begin

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone
};
enum cudaResourceType {
  cudaResourceTypeArray,
  cudaResourceTypeMipmappedArray,
  cudaResourceTypeLinear,
  cudaResourceTypePitch2D
};
enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };
enum { cudaTextureType1D = 1, cudaTextureType2D, cudaTextureType3D };
enum {
  cudaArrayDefault,
  cudaArrayLayered,
  cudaArraySurfaceLoadStore,
  cudaArrayCubemap = 4,
  cudaArrayTextureGather = 8
};

struct cudaChannelFormatDesc {
  int x, y, z, w;
  cudaChannelFormatKind f;
};
struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      cudaMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};
struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode, mipmapFilterMode;
  cudaTextureReadMode readMode;
  int sRGB, normalizedCoords, maxAnisotropy;
  float borderColor[4], mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};
template <class _Tp, int = 1, cudaTextureReadMode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
};

template <class> cudaChannelFormatDesc cudaCreateChannelDesc();
cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int, cudaChannelFormatKind),
    cudaCreateChannelDescHalf(), cudaCreateChannelDescHalf4();
__cuda_function cudaCreateTextureObject, cudaDestroyTextureObject, cudaCreateSurfaceObject,
    cudaDestroySurfaceObject, cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray,
    cudaUnbindTexture, cudaGetChannelDesc, cudaArrayGetInfo, cudaMallocArray, cudaMalloc3DArray,
    cudaMallocMipmappedArray, cudaGetMipmappedArrayLevel, cudaFreeArray, cudaFreeMipmappedArray,
    cudaMemcpyToArray, cudaMemcpyFromArray, cudaMemcpy2DToArray, cudaMemcpy2DFromArray,
    cudaMemcpy2DToArrayAsync;

#define __WARPLINT_FETCH(name) \
  template <class _Tp, class... _As> _Tp name(cudaTextureObject_t, _As...); \
  template <class _Tp, class... _As> void name(_Tp *, cudaTextureObject_t, _As...); \
  template <class _Tp, int _Dim, cudaTextureReadMode _Mode, class... _As> \
  _Tp name(texture<_Tp, _Dim, _Mode>, _As...);
__WARPLINT_FETCH(tex1Dfetch)
__WARPLINT_FETCH(tex1D)
__WARPLINT_FETCH(tex2D)
__WARPLINT_FETCH(tex3D)
__WARPLINT_FETCH(tex1DLod)
__WARPLINT_FETCH(tex2DLod)
__WARPLINT_FETCH(tex3DLod)
__WARPLINT_FETCH(tex2DGrad)
__WARPLINT_FETCH(tex1DLayered)
__WARPLINT_FETCH(tex2DLayered)
__WARPLINT_FETCH(tex2Dgather)
__WARPLINT_FETCH(texCubemap)
__WARPLINT_FETCH(surf1Dread)
__WARPLINT_FETCH(surf2Dread)
__WARPLINT_FETCH(surf3Dread)
__WARPLINT_FETCH(surf2DLayeredread)
#define __WARPLINT_SURFACE_WRITE(name) \
  template <class _Tp, class... _As> void name(_Tp, cudaSurfaceObject_t, _As...);
__WARPLINT_SURFACE_WRITE(surf1Dwrite)
__WARPLINT_SURFACE_WRITE(surf2Dwrite)
__WARPLINT_SURFACE_WRITE(surf3Dwrite)
__WARPLINT_SURFACE_WRITE(surf2DLayeredwrite)

#pragma clang force_cuda_host_device end
