#include "tests/app/queued_calls.h"

#ifdef __SANITIZE_THREAD__

#include <QEvent>
#include <QObject>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

/// Takes the place of Qt 6.4's own, which QMetaObject::invokeMethod() calls for a lambda.
bool QMetaObject::invokeMethodImpl(QObject* receiver, QtPrivate::QSlotObjectBase* slot,
                                   Qt::ConnectionType type, void* result) {
    using Own = bool (*)(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*);
    static const auto own = reinterpret_cast<Own>(::dlsym(
        RTLD_NEXT,
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"));
    __tsan_release(receiver);
    return own(receiver, slot, type, result);
}

void camscope::test::showQueuedCallsToSanitizer() {
    const auto onEvent = [](void** receiverAndEvent) {
        if (static_cast<QEvent*>(receiverAndEvent[1])->type() == QEvent::MetaCall)
            __tsan_acquire(receiverAndEvent[0]);
        return false;
    };
    [[maybe_unused]] static const bool isShown =
        QInternal::registerCallback(QInternal::EventNotifyCallback, onEvent);
}

#else

void camscope::test::showQueuedCallsToSanitizer() {}

#endif
