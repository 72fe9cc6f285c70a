/* The direction of a sort. */
#ifndef CVT_RT_ORDER_H
#define CVT_RT_ORDER_H

typedef enum cvt_order { CVT_ASCENDING, CVT_DESCENDING } cvt_order;

#endif
