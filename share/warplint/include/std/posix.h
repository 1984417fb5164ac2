// POSIX: files, options, time, memory maps, signals and threads.
#pragma once
#include "c_library.h"
#pragma clang force_cuda_host_device begin

typedef int pid_t, clockid_t, sig_atomic_t;
typedef unsigned mode_t, uid_t, useconds_t;
typedef long suseconds_t;
typedef unsigned long pthread_t;
typedef struct {
  long __state;
} pthread_attr_t, pthread_mutex_t, pthread_cond_t, pthread_barrier_t, sem_t;
typedef struct __directory DIR;
struct timezone {
  int tz_minuteswest, tz_dsttime;
};
struct stat {
  mode_t st_mode;
  off_t st_size;
  time_t st_mtime;
};
struct dirent {
  unsigned char d_type;
  char d_name[256];
};
struct option {
  const char *name;
  int has_arg, *flag, val;
};
struct rusage {
  timeval ru_utime, ru_stime;
  long ru_maxrss;
};
struct glob_t {
  size_t gl_pathc;
  char **gl_pathv;
};

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define O_RDONLY 0
#define O_WRONLY 1
#define O_RDWR 2
#define O_CREAT 0100
#define O_TRUNC 01000
#define O_APPEND 02000
#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IRWXU 0700
#define S_IRWXG 070
#define S_IRWXO 07
#define S_IFMT 0170000
#define S_IFDIR 0040000
#define S_IFREG 0100000
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define PROT_READ 1
#define PROT_WRITE 2
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_ANONYMOUS 32
#define MAP_ANON MAP_ANONYMOUS
#define MAP_FAILED ((void *)-1)
#define RTLD_LOCAL 0
#define RTLD_LAZY 1
#define RTLD_NOW 2
#define RUSAGE_SELF 0
#define _SC_PAGESIZE 30
#define _SC_NPROCESSORS_ONLN 84
#define SIGINT 2
#define SIGABRT 6
#define SIGKILL 9
#define SIGSEGV 11
#define SIGTERM 15
#define no_argument 0
#define required_argument 1
#define optional_argument 2
#define PTHREAD_MUTEX_INITIALIZER \
  { \
  }
#define PTHREAD_COND_INITIALIZER \
  { \
  }

extern "C" {
extern char *optarg;
extern int optind, opterr, optopt;
__attribute__((noreturn)) void _exit(int), pthread_exit(void *);
}
int stat(const char *, struct stat *);
DIR *opendir(const char *);
dirent *readdir(DIR *);
pthread_t pthread_self();
__int_function gettimeofday, getrusage, getopt, getopt_long, getopt_long_only, open, close, access,
    unlink, mkdir, rmdir, chdir, fstat, lstat, fsync, ftruncate, closedir, isatty, sleep, usleep,
    getpid, getppid, getpagesize, gethostname, fork, waitpid, kill, raise, munmap, madvise, mlock,
    glob, globfree, sched_yield;
__int_function pthread_create, pthread_join, pthread_detach, pthread_attr_init, pthread_mutex_init,
    pthread_mutex_destroy, pthread_mutex_lock, pthread_mutex_unlock, pthread_cond_init,
    pthread_cond_destroy, pthread_cond_wait, pthread_cond_signal, pthread_cond_broadcast,
    pthread_barrier_init, pthread_barrier_wait, pthread_barrier_destroy, sem_init, sem_wait,
    sem_post;
__long_function read, write, pread, pwrite, lseek, readlink, sysconf;
__pointer_function mmap, signal, dlopen, dlsym;
__text_function getcwd, basename, dirname, dlerror;

#pragma clang force_cuda_host_device end
