import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { isSignedIn } from "../api/me";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Empty } from "../kit/states";
import { Frame } from "./Frame";

interface Props {
  /** A change, such as going to another page, tries the children again. */
  resetKey: string;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { broken: boolean }> {
  state = { broken: false };

  static getDerivedStateFromError() {
    return { broken: true };
  }

  componentDidUpdate(previous: Props) {
    if (this.state.broken && previous.resetKey !== this.props.resetKey) this.setState({ broken: false });
  }

  render() {
    if (!this.state.broken) return this.props.children;
    const explanation = (
      <Empty
        wholePage
        icon={TriangleAlert}
        title={t("This page could not be shown")}
        action={
          <Button variant="primary" onClick={() => location.reload()}>
            {t("Reload")}
          </Button>
        }
      >
        {t("Flow Studio may have been updated, or the connection dropped. Your runs go on meanwhile.")}
      </Empty>
    );
    return isSignedIn() ? <Frame>{explanation}</Frame> : <main>{explanation}</main>;
  }
}
