#pragma once

#include "app/render/picture_files.h"

#include <QDialog>

class QComboBox;
class QSpinBox;

namespace camscope {

class Document;

/// Asks for all of a PictureRequest but its path. It keeps its answers from one time to the next.
class PictureDialog : public QDialog {
    Q_OBJECT

public:
    PictureDialog(const Document& document, QWidget* parent);

    PictureRequest request() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showUsualSize();
    void showForms();

    const Document& m_document;
    QComboBox* m_view;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QComboBox* m_frames;
    QComboBox* m_form;
};

} // namespace camscope
