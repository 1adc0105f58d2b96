// Makes a process under LD_PRELOAD see a Raspberry Pi, as a user who is not root. The board's files are
// swapped for those of the same name in the folder $FAKE_PI, and the ways to real memory are shut.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const BOARD_FILES[] = {
  "/dev/gpiomem",
  "/proc/asound/cards",
  "/proc/cpuinfo",
  "/proc/device-tree/system/linux,revision",
  "/sys/module/spidev/parameters/bufsiz",
  NULL,
};

static const char *swapped(const char *path, char room[PATH_MAX]) {
  for (const char *const *file = BOARD_FILES; *file; file++) {
    if (strcmp(path, *file) != 0) continue;
    snprintf(room, PATH_MAX, "%s%s", getenv("FAKE_PI"), strrchr(path, '/'));
    return room;
  }
  return path;
}

FILE *fopen64(const char *path, const char *mode) {
  char room[PATH_MAX];
  FILE *(*next)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen64");
  return next(swapped(path, room), mode);
}

int open64(const char *path, int flags, ...) {
  if (strcmp(path, "/dev/mem") == 0 || strcmp(path, "/dev/vcio") == 0) {
    errno = EACCES;
    return -1;
  }
  va_list rest;
  va_start(rest, flags);
  mode_t permissions = va_arg(rest, mode_t);
  va_end(rest);
  char room[PATH_MAX];
  int (*next)(const char *, int, ...) = dlsym(RTLD_NEXT, "open64");
  return next(swapped(path, room), flags, permissions);
}

// Builds of Node differ in which of these names they call.
int open(const char *path, int flags, ...) __attribute__((alias("open64")));
int __open_2(const char *path, int flags) { return open64(path, flags, 0); }

// Refused /dev/vcio, the ws281x library tries to make a device node of its own.
int mknod(const char *path, mode_t mode, dev_t device) {
  errno = EPERM;
  return -1;
}
