"""usage: opencv.py MASK THREADS. Prints the seconds of OpenCV's exact distance field."""
import sys
import time

import cv2
import numpy

mask = numpy.fromfile(sys.argv[1], numpy.uint8).reshape(4096, 4096)
water = (mask == 0).astype(numpy.uint8)
cv2.setNumThreads(int(sys.argv[2]))
start = time.perf_counter()
cv2.distanceTransform(water, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
print(time.perf_counter() - start)
