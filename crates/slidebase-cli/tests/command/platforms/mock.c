/* Preloaded into slidebase, this stands in for systems that a test cannot set up. Each variable
   turns on one behaviour:

   MOCK_THREADS=N  At most N threads may run beside the first, as under `ulimit -u`.
   MOCK_QUOTA=1    Writes to a partial file succeed, but closing or syncing it fails, as on NFS.
   MOCK_ROOT=DIR   The files about the host's memory and its container are read from under DIR. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static atomic_int running_threads;

struct start {
    void *(*routine)(void *);
    void *argument;
};

static void *run_counted(void *pointer) {
    struct start *start = pointer;
    void *result = start->routine(start->argument);
    free(start);
    running_threads--;
    return result;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *),
                   void *argument) {
    const char *limit = getenv("MOCK_THREADS");
    int others = running_threads++;
    if (limit && others >= atoi(limit)) {
        running_threads--;
        return EAGAIN;
    }
    struct start *start = malloc(sizeof *start);
    start->routine = routine;
    start->argument = argument;
    return REAL(pthread_create)(thread, attributes, run_counted, start);
}

static int is_over_quota(int file) {
    char link[64];
    char path[PATH_MAX] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (!getenv("MOCK_QUOTA") || readlink(link, path, sizeof path - 1) < 0) return 0;
    return strstr(path, ".partial") != NULL;
}

int close(int file) {
    if (!is_over_quota(file)) return REAL(close)(file);
    REAL(close)(file);
    errno = EDQUOT;
    return -1;
}

int fsync(int file) {
    if (!is_over_quota(file)) return REAL(fsync)(file);
    errno = EDQUOT;
    return -1;
}

static int is_about_host(const char *path) {
    return strstr(path, "/cgroup") || strstr(path, "/meminfo");
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);

    const char *root = getenv("MOCK_ROOT");
    if (!root || !is_about_host(path)) return REAL(open64)(path, flags, mode);
    char moved[PATH_MAX];
    snprintf(moved, sizeof moved, "%s%s", root, path);
    return REAL(open64)(moved, flags, mode);
}
